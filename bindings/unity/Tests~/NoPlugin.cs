// Runs every component where the library cannot be found, and prints the log.
using System;
using UnityEngine;
using UnityEngine.Testing;
using Vrrig;

static class NoPlugin
{
    static int Main()
    {
        var avatar = new GameObject("avatar");
        MonoBehaviour[] components =
        {
            avatar.AddComponent<BodyDriver>(), avatar.AddComponent<TwistDriver>(), avatar.AddComponent<SpringDriver>(),
            avatar.AddComponent<RemoteAvatar>(), avatar.AddComponent<AutoRigger>(),
        };
        Array.ForEach(components, component => Player.Send(component, "Start"));
        for (int frame = 0; frame < 3; frame++)
        {
            Player.FrameOf(components)(0.01f);
            Player.BeforeRender();
            avatar.GetComponent<RemoteAvatar>().Receive(new byte[Library.BodyPacketSize]);
            avatar.GetComponent<BodyDriver>().WritePacket(new byte[Library.BodyPacketSize]);
            avatar.GetComponent<BodyDriver>().SetGround(Role.LeftFoot, Vector3.zero, Vector3.up);
            avatar.GetComponent<BodyDriver>().Pin(Role.LeftHand, Vector3.zero);
        }
        Player.Log.ForEach(Console.WriteLine);
        bool refuses = !avatar.GetComponent<BodyDriver>().TryCalibrate(out string problem) && problem == Player.Log[0];
        return refuses && Array.TrueForAll(components, component => !component.enabled) ? 0 : 1;
    }
}
