using System.Collections.Generic;
using System.IO;
using Vrrig;

static class BodyTests
{
    public static void AScanIsRiggedMeasuredAndReshaped()
    {
        using (var body = Body.Create())
        using (var fit = body.Fit(Sample.Mesh))
        using (var reshaper = Reshaper.Create(fit))
        {
            Check.That(fit.Error < 0.006 && fit.GetMesh().VertexCount > 0 && fit.GetRig().Confidence > 0.9);
            Check.Near(1.75, fit[Measure.Height], 0.01);
            var wanted = new Dictionary<Measure, float> { [Measure.Waist] = 1 };
            float[] measures = reshaper.Apply(wanted, out TriangleMesh mesh, out Skeleton skeleton);
            Check.Near(1, measures[(int)Measure.Waist], 0.01);
            Check.Equal(Sample.Mesh.VertexCount, mesh.VertexCount);
            Check.Equal(fit.GetRig().GetSkeleton().JointCount, skeleton.JointCount);
            Check.Equal("waist", Body.MeasureName(Measure.Waist));
        }
    }

    public static void ABodyModelIsStored()
    {
        string path = Path.GetTempFileName();
        var body = Body.Create(Sample.Mesh, skeleton: Sample.Skeleton, weights: Sample.Weights);
        body.Save(path);
        Check.SameBits(body.Encode(), File.ReadAllBytes(path));
        Check.Equal(0, Body.Load(path).ComponentCount);
        File.Delete(path);
        Check.Fails(Result.ErrorData, "body model", () => Body.Decode(new byte[20]));
    }
}
