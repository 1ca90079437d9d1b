using System;

namespace Vrrig
{
    public sealed unsafe partial class Timeline
    {
        public static Timeline Create(Poser poser, Context context = null) => Checked.TimelineCreate(context, poser);

        public static Timeline Load(string path, Poser poser, Context context = null) =>
            Checked.TimelineLoad(context, path, poser);

        public static Timeline Decode(ReadOnlySpan<byte> data, Poser poser, Context context = null) =>
            Checked.TimelineDecode(context, data, data.Length, poser);

        public void Save(string path) => Checked.TimelineSave(this, path);

        public byte[] Encode() =>
            Buffers.Encode((buffer, size) => Checked.TimelineEncode(this, buffer, buffer.Length, size));

        public int UndoCount => Checked.TimelineUndoCount(this);
        public int RedoCount => Checked.TimelineRedoCount(this);

        public int KeyCount(int slot) => Checked.TimelineKeyCount(this, slot);

        public double KeyTime(int slot, int key) =>
            Checked.TimelineKeyTime(this, slot, Require.Index(key, KeyCount(slot)));

        /// <summary>Saves the poser's pose as a key, by default 0.4 s after the last, and gives its number.</summary>
        public int Add(int slot, double time = Library.NextKey)
        {
            int key = 0;
            Checked.TimelineAdd(this, slot, time, new Span<int>(&key, 1));
            return key;
        }

        public void Replace(int slot, int key) => Checked.TimelineReplace(this, slot, key);
        public void Remove(int slot, int key) => Checked.TimelineRemove(this, slot, key);

        /// <summary>Moves a key, and gives its new number.</summary>
        public int Retime(int slot, int key, double time)
        {
            int moved = 0;
            Checked.TimelineRetime(this, slot, key, time, new Span<int>(&moved, 1));
            return moved;
        }

        /// <summary>Gives the poser a key's pose and pins.</summary>
        public void Recall(int slot, int key) => Checked.TimelineRecall(this, slot, key);

        public bool Undo() => Checked.TimelineUndo(this) != 0;
        public bool Redo() => Checked.TimelineRedo(this) != 0;

        public void Sample(int slot, double time, Span<Trs> pose) =>
            Checked.TimelineSample(this, slot, time, pose, pose.Length);

        public Clip Bake(int slot, float frameRate = 30) => Checked.TimelineBake(this, slot, frameRate);
    }
}
