using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Testing;
using Vrrig;

static class SpringTests
{
    const float Step = 1.0f / 60;

    static SpringDriver Pendant()
    {
        Player.Clear();
        Transform joint = Scene.Empty("lamp");
        var driver = joint.gameObject.AddComponent<SpringDriver>();
        foreach (string name in new[] { "top", "middle", "tip" })
            (joint = Scene.Empty(name, joint)).localPosition = Vector3.up * -0.2f;
        driver.links.Add(new SpringDriver.Link { joint = driver.Find("top") });
        return driver;
    }

    static void Run(SpringDriver driver, int frames, Vector3 velocity)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            driver.transform.position += velocity * Step;
            Player.FrameOf(driver)(Step);
        }
    }

    static Vector3 Tip(SpringDriver driver) => driver.transform.InverseTransformPoint(driver.Find("tip").position);

    public static void AChainTrailsSettlesAndRestsWhenTurnedOff()
    {
        SpringDriver driver = Pendant();
        Run(driver, 30, Vector3.right);
        Check.That(Tip(driver).x < -0.05f && Quaternion.Angle(Quaternion.identity, driver.Find("middle").localRotation) > 1);
        Run(driver, 200, Vector3.zero);
        Scene.Near(Vector3.up * -0.6f, Tip(driver), 1e-3);
        Action<float> run = Player.FrameOf(driver);
        Check.MakesNoGarbage(() => run(Step));

        Run(driver, 30, Vector3.right);
        driver.enabled = false;
        Scene.Near(Vector3.up * -0.6f, Tip(driver), 1e-5);
        driver.links[0].center = driver.transform;
        driver.enabled = true;
        Run(driver, 30, Vector3.right);
        Scene.Near(Vector3.up * -0.6f, Tip(driver), 1e-3);
    }

    public static void GravityAndCollidersAreInUnitysAxes()
    {
        SpringDriver blown = Pendant(), pushed = Pendant();
        blown.links[0].gravity = Vector3.right;
        Vector3 centre = new Vector3(-0.05f, -0.6f, 0);
        pushed.colliders.Add(new SpringDriver.Obstacle { joint = pushed.transform, start = centre, end = centre });
        pushed.links[0].colliders = new[] { 0 };
        Run(blown, 120, Vector3.zero);
        Run(pushed, 120, Vector3.zero);
        Check.That(Tip(blown).x > 0.2f && Tip(pushed).x > 0.05f);
    }

    public static void ALinkWithoutATailIsLoggedOnce()
    {
        SpringDriver driver = Pendant();
        driver.links[0].joint = driver.Find("tip");
        Run(driver, 3, Vector3.zero);
        Check.That(Player.Log.Single().Contains("tip has no child"));
    }

    public static void ARiggedDollsHairSwingsAndOutlastsTheLateSolve()
    {
        BodyDriver wearer = TravelTests.Wearer();
        Animator doll = Player.Await(AutoRiggerTests.Doll().gameObject.AddComponent<AutoRigger>().RigAsync);
        var body = doll.gameObject.AddComponent<BodyDriver>();
        body.input.origin = wearer.input.origin;
        var springs = doll.GetComponent<SpringDriver>();
        Transform hair = springs.links.Last(link => link.joint.name.StartsWith("hair")).joint;
        Action<float> run = Player.FrameOf(body, springs);
        Func<float, float> behind = speed =>
        {
            for (int frame = 0; frame < 90; frame++)
            {
                body.input.origin.position += Vector3.forward * (speed * Step);
                run(Step);
                Player.BeforeRender();
            }
            return doll.Find("head").position.z - hair.position.z;
        };
        Check.That(behind(0) + 0.05f < behind(2));
        Check.Equal("", string.Concat(Player.Log));
    }
}
