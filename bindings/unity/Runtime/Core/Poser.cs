using System;

namespace Vrrig
{
    public sealed unsafe partial class Poser
    {
        /// <param name="chains">Empty: none on a humanoid, and on any other skeleton those that it seems to have.</param>
        /// <param name="limits">For the chains' joints. Empty: a wide cone about each one's rest.</param>
        public static Poser Create(Skeleton skeleton, ReadOnlySpan<Chain> chains = default,
            ReadOnlySpan<IkLimit> limits = default, Context context = null)
        {
            var desc = PoserDesc.Default;
            fixed (Chain* rawChains = chains)
            fixed (IkLimit* rawLimits = limits)
            {
                desc.Chains = rawChains;
                desc.ChainCount = chains.Length;
                desc.Limits = rawLimits;
                desc.LimitCount = limits.Length;
                return Checked.PoserCreate(context, skeleton, desc);
            }
        }

        public int HandleCount => Checked.PoserHandleCount(this);
        public int UndoCount => Checked.PoserUndoCount(this);
        public int RedoCount => Checked.PoserRedoCount(this);

        public string HandleName(int handle) => Checked.PoserHandleName(this, Require.Index(handle, HandleCount));

        /// <summary>-1 if there is no handle of that name.</summary>
        public int FindHandle(string name) => Checked.PoserFindHandle(this, name);

        public void GetHandles(Span<PoseHandle> handles) => Checked.PoserGetHandles(this, handles, handles.Length);

        public void GetPose(Span<Trs> pose) => Checked.PoserGetPose(this, pose, pose.Length);

        /// <param name="pose">Empty: the rest pose.</param>
        public void SetPose(ReadOnlySpan<Trs> pose) => Checked.PoserSetPose(this, pose, pose.Length);

        /// <summary>Drags a handle, within the limits and the pins, until EndDrag or any other change.</summary>
        public void Move(int handle, Float3? position, Float4? rotation = null)
        {
            Float3 place = position.GetValueOrDefault();
            Float4 turn = rotation.GetValueOrDefault();
            Checked.PoserMove(this, handle, new ReadOnlySpan<float>(&place, position.HasValue ? 3 : 0),
                new ReadOnlySpan<float>(&turn, rotation.HasValue ? 4 : 0));
        }

        /// <summary>Ends the drag, which is one step to undo.</summary>
        public void EndDrag() => Checked.PoserEndDrag(this);

        /// <summary>Holds the end of a chain in place while other handles move, or frees it.</summary>
        public void Pin(int handle, bool pinned = true) => Checked.PoserPin(this, handle, pinned ? 1 : 0);

        public bool Undo() => Checked.PoserUndo(this) != 0;
        public bool Redo() => Checked.PoserRedo(this) != 0;
    }

    public sealed unsafe partial class PoseCursor
    {
        public static PoseCursor Create(Poser poser, Context context = null) => Checked.CursorCreate(context, poser);

        /// <summary>From model space to the room.</summary>
        public Trs Placement
        {
            get
            {
                Trs placement = default;
                Checked.CursorGetPlacement(this, new Span<Trs>(&placement, 1));
                return placement;
            }
        }

        /// <summary>Stands the character on a plane of the room, facing a viewer.</summary>
        public void Place(Float3 point, Float3? normal = null, Float3? viewer = null, float scale = 1)
        {
            Float3 up = normal.GetValueOrDefault(), eye = viewer.GetValueOrDefault();
            Checked.CursorPlace(this, new ReadOnlySpan<float>(&point, 3),
                new ReadOnlySpan<float>(&up, normal.HasValue ? 3 : 0),
                new ReadOnlySpan<float>(&eye, viewer.HasValue ? 3 : 0), scale);
        }

        /// <summary>Hovers, grabs, drags or releases. Call it once a frame.</summary>
        public CursorState Update(CursorInput input)
        {
            CursorState state = default;
            Checked.CursorUpdate(this, new ReadOnlySpan<CursorInput>(&input, 1), new Span<CursorState>(&state, 1));
            return state;
        }
    }
}
