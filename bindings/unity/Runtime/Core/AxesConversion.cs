using System;

namespace Vrrig
{
    /// <summary>Converts in place between two conventions. It makes no garbage, and Burst code can use it.</summary>
    public readonly unsafe struct AxesConversion
    {
        readonly Axes from, to;

        public AxesConversion(Axes from, Axes to)
        {
            if ((uint)from >= Library.AxesCount || (uint)to >= Library.AxesCount)
                throw new ArgumentException("there are no such axes");
            this.from = from;
            this.to = to;
        }

        public static AxesConversion FromUnity => new AxesConversion(Axes.Unity, Axes.Gltf);
        public static AxesConversion ToUnity => new AxesConversion(Axes.Gltf, Axes.Unity);

        // With the axes checked above, none of these calls can fail.

        /// <summary>Points, offsets and velocities.</summary>
        public void Positions(Span<Float3> positions)
        {
            fixed (Float3* first = positions)
                Native.AxesConvertPositions(from, to, (float*)first, positions.Length, 0, null);
        }

        /// <summary>Normals and other directions, which keep their length.</summary>
        public void Directions(Span<Float3> directions)
        {
            fixed (Float3* first = directions)
                Native.AxesConvertDirections(from, to, (float*)first, directions.Length, 0, null);
        }

        /// <summary>Those of joints and objects. A device's goes through <see cref="Trackers"/>.</summary>
        public void Rotations(Span<Float4> rotations)
        {
            fixed (Float4* first = rotations)
                Native.AxesConvertRotations(from, to, (float*)first, rotations.Length, 0, null);
        }

        /// <summary>A pose, a rest pose or a stage.</summary>
        public void Transforms(Span<Trs> transforms)
        {
            fixed (Trs* first = transforms)
                Native.AxesConvertTransforms(from, to, first, transforms.Length, null);
        }

        /// <summary>Headsets, controllers, trackers and hand joints, whose own axes also differ.</summary>
        public void Trackers(Span<Tracker> trackers)
        {
            fixed (Tracker* first = trackers)
                Native.AxesConvertTrackers(from, to, first, trackers.Length, null);
        }

        /// <summary>Three indices each, ordered so that the same side stays the front.</summary>
        public void Triangles(Span<int> indices)
        {
            if (indices.Length % 3 != 0)
                throw new ArgumentException("triangles take three indices each");
            fixed (int* first = indices)
                Native.AxesConvertTriangles(from, to, first, indices.Length / 3, null);
        }

        public Float3 Position(Float3 position)
        {
            Positions(new Span<Float3>(&position, 1));
            return position;
        }

        public Float3 Direction(Float3 direction)
        {
            Directions(new Span<Float3>(&direction, 1));
            return direction;
        }

        public Float4 Rotation(Float4 rotation)
        {
            Rotations(new Span<Float4>(&rotation, 1));
            return rotation;
        }

        public Trs Transform(Trs transform)
        {
            Transforms(new Span<Trs>(&transform, 1));
            return transform;
        }
    }
}
