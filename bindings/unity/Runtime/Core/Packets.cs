using System;

namespace Vrrig
{
    /// <summary>Turns the poses of one rig into packets, and back. A packet suits any humanoid.</summary>
    public sealed unsafe partial class Packer
    {
        public static Packer Create(Skeleton skeleton, Context context = null) =>
            Checked.PackerCreate(context, skeleton);

        /// <summary>Writes a packet of at most Library.MaxPacketSize bytes, and returns its size.</summary>
        public int Encode(ReadOnlySpan<Trs> pose, PacketDesc desc, Span<byte> buffer)
        {
            if (buffer.IsEmpty)
                throw new ArgumentException("the buffer is empty", nameof(buffer));
            long size;
            Checked.PackerEncode(this, pose, pose.Length, desc, buffer, buffer.Length, &size);
            return (int)size;
        }

        /// <summary>Writes the pose, and returns the root that places it. A damaged packet throws.</summary>
        public Trs Decode(ReadOnlySpan<byte> packet, Span<Trs> pose)
        {
            Trs root = default;
            Checked.PackerDecode(this, packet, packet.Length, pose, pose.Length, new Span<Trs>(&root, 1));
            return root;
        }
    }

    /// <summary>Another player's avatar: it plays their packets a little late, so as to blend between them.</summary>
    public sealed unsafe partial class Remote
    {
        public static Remote Create(Skeleton skeleton, RemoteDesc? desc = null, Context context = null) =>
            Checked.RemoteCreate(context, skeleton, desc);

        /// <summary>Of the last sample. Place the avatar at its Root.</summary>
        public RemoteStatus Status
        {
            get
            {
                RemoteStatus status = default;
                Checked.RemoteGetStatus(this, new Span<RemoteStatus>(&status, 1), sizeof(RemoteStatus));
                return status;
            }
        }

        /// <summary>Takes a packet as it arrives. A damaged one throws, and changes nothing.</summary>
        /// <param name="now">Seconds, on any steady clock.</param>
        public void Receive(ReadOnlySpan<byte> packet, double now) =>
            Checked.RemoteReceive(this, packet, packet.Length, now);

        /// <summary>Gives the pose to draw.</summary>
        public void Sample(double now, Span<Trs> pose) => Checked.RemoteSample(this, now, pose, pose.Length);
    }
}
