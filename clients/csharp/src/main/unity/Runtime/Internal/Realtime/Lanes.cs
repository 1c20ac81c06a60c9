using System;

namespace Stemcall.Internal
{
    /// <summary>Up to four numbers: a number, a vector or a quaternion in the form that smoothing computes
    /// with.</summary>
    internal struct Lanes
    {
        public readonly double X, Y, Z, W;

        public Lanes(double x, double y = 0, double z = 0, double w = 0)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public double Length => Math.Sqrt(Dot(this));

        public static Lanes operator +(Lanes a, Lanes b) => new Lanes(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W);

        public static Lanes operator -(Lanes a, Lanes b) => a + b * -1;

        public static Lanes operator *(Lanes a, double factor) => new Lanes(a.X * factor, a.Y *factor, a.Z *factor,
                                                                            a.W *factor);

        public double Dot(Lanes other) => X * other.X + Y * other.Y + Z * other.Z + W * other.W;
    }
}
