using System;

namespace Vrrig
{
    public sealed unsafe partial class Springs
    {
        /// <param name="contacts">Indices of colliders, of which each spring names its part.</param>
        public static Springs Create(Skeleton skeleton, ReadOnlySpan<Spring> springs,
            ReadOnlySpan<Capsule> colliders = default, ReadOnlySpan<int> contacts = default, Context context = null)
        {
            var desc = SpringsDesc.Default;
            desc.SpringCount = springs.Length;
            desc.ColliderCount = colliders.Length;
            desc.ContactCount = contacts.Length;
            fixed (Spring* rawSprings = springs)
            fixed (Capsule* rawColliders = colliders)
            fixed (int* rawContacts = contacts)
            {
                desc.Springs = rawSprings;
                desc.Colliders = rawColliders;
                desc.Contacts = rawContacts;
                return Checked.SpringsCreate(context, skeleton, desc);
            }
        }

        public int Count => Checked.SpringsCount(this);

        public Spring[] GetSprings() => Get<Spring>(Count, Checked.SpringsGet);
        public Capsule[] GetColliders() => Get<Capsule>(Checked.SpringsColliderCount(this), Checked.SpringsGetColliders);
        public int[] GetContacts() => Get<int>(Checked.SpringsContactCount(this), Checked.SpringsGetContacts);

        /// <summary>Makes a copy of a clip in which the springs swing.</summary>
        public Clip Bake(Clip clip, Context context = null) => Checked.ClipSwing(context, this, clip);

        delegate void Getter<T>(Springs springs, Span<T> values, int capacity);

        T[] Get<T>(int count, Getter<T> get)
        {
            var values = new T[count];
            get(this, values, count);
            return values;
        }
    }

    public sealed unsafe partial class Swinger
    {
        public static Swinger Create(Springs springs, SwingerDesc? desc = null, Context context = null) =>
            Checked.SwingerCreate(context, springs, desc);

        /// <summary>Advances time, and turns the springs' joints. Call it last in each frame.</summary>
        /// <param name="placement">The model in the world.</param>
        public void Step(Trs placement, float deltaTime, Span<Trs> pose) =>
            Checked.SwingerStep(this, new ReadOnlySpan<Trs>(&placement, 1), deltaTime, pose, pose.Length);

        /// <summary>Forgets all motion.</summary>
        public void Reset() => Checked.SwingerReset(this);
    }

    public sealed partial class Model
    {
        /// <summary>Those of a VRM, which may be none.</summary>
        public Springs ExtractSprings() => Checked.ModelExtractSprings(this);

        public void SetSprings(Springs springs) => Checked.ModelSetSprings(this, springs);

        /// <summary>Writes the swinging into an animation, for players that do not run springs.</summary>
        public void BakeSprings(int clip) => Checked.ModelBakeSprings(this, clip);
    }
}
