using System;
#if UNITY_5_3_OR_NEWER
using Quaternion = UnityEngine.Quaternion;
using Vector2 = UnityEngine.Vector2;
using Vector3 = UnityEngine.Vector3;
#endif

namespace Stemcall.Internal
{
    /// <summary>How a type is smoothed.</summary>
    internal abstract class Blend
    {
        public static readonly Blend<float> OfFloat32 = new Blend<float>(v => new Lanes(v), l => (float)l.X);
        public static readonly Blend<double> OfFloat64 = new Blend<double>(v => new Lanes(v), l => l.X);

        public static readonly Blend<Vector2> OfVector2 =
            new Blend<Vector2>(v => new Lanes(v.x, v.y), l => new Vector2 { x = (float)l.X, y = (float)l.Y });

        public static readonly Blend<Vector3> OfVector3 = new Blend<Vector3>(
            v => new Lanes(v.x, v.y, v.z), l => new Vector3 { x = (float)l.X, y = (float)l.Y, z = (float)l.Z });

        public static readonly Blend<Quaternion> OfQuaternion = new Blend<Quaternion>(
            v => new Lanes(v.x, v.y, v.z, v.w),
            l => new Quaternion { x = (float)l.X, y = (float)l.Y, z = (float)l.Z, w = (float)l.W });

        /// <summary>Whether it is a float or a vector, to which a prediction's correction can be added.</summary>
        public abstract bool Additive { get; }

        /// <summary>A smoothed integer is a double, so it is never converted back.</summary>
        public static Blend<T> OfInteger<T>(Func<T, double> widen) => new Blend<T>(v => new Lanes(widen(v)), null);

        public Lanes Between(Lanes from, Lanes to, double part)
        {
            if (this != OfQuaternion)
            {
                return from + (to - from) * part;
            }
            Lanes turned = from + ((from.Dot(to) < 0 ? to * -1 : to) - from) * part;
            return turned.Length == 0 ? turned : turned * (1 / turned.Length);
        }
    }

    internal sealed class Blend<T> : Blend
    {
        public readonly Func<T, Lanes> ToLanes;
        public readonly Func<Lanes, T> FromLanes;

        public Blend(Func<T, Lanes> toLanes, Func<Lanes, T> fromLanes)
        {
            ToLanes = toLanes;
            FromLanes = fromLanes;
        }

        public override bool Additive => FromLanes != null && typeof(T) != typeof(Quaternion);
    }
}
