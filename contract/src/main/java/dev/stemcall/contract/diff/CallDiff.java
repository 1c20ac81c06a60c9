package dev.stemcall.contract.diff;

import dev.stemcall.contract.model.Call;
import dev.stemcall.contract.model.CallOptions;
import dev.stemcall.contract.model.Target;
import java.util.TreeSet;

/** Compares two versions of one call. */
final class CallDiff {
    private CallDiff() {}

    static String name(Call call) {
        return call.target() + " call " + call.name();
    }

    static boolean clientSends(Call call) {
        return call.target() == Target.SERVER || call.relayable();
    }

    static void compare(Call was, Call is, Changes changes) {
        String of = " of " + name(was);
        changes.setting(was.target() != Target.NODE, "the signature" + of, was.signature(), is.signature());

        CallOptions before = was.options();
        CallOptions after = is.options();
        boolean sends = clientSends(was);
        boolean receives = was.target().reachesClients();
        limit("MaxBytes" + of, before.maxBytes(), after.maxBytes(), sends, receives, changes);
        limit(
                "MaxCollectionSize" + of,
                before.maxCollectionSize(),
                after.maxCollectionSize(),
                sends,
                receives,
                changes);
        limit("MaxRate" + of, before.maxRate(), after.maxRate(), sends, false, changes);
        changes.setting(sends && after.role() != null, "Role" + of, role(before), role(after));
        changes.setting(before.anyViewer(), "AnyViewer" + of, before.anyViewer(), after.anyViewer());
        changes.setting(
                !after.relay().containsAll(before.relay()),
                "Relay" + of,
                new TreeSet<>(before.relay()),
                new TreeSet<>(after.relay()));
        changes.setting(true, "Input" + of, orNone(before.inputRate()), orNone(after.inputRate()));
        changes.setting(false, "Concurrent" + of, before.concurrent(), after.concurrent());
        changes.setting(false, "Timeout" + of, timeout(before), timeout(after));
    }

    /** The host refuses what a shipped client sends past a lower limit; that client refuses what a higher one lets in. */
    private static void limit(String what, int was, int is, boolean sends, boolean receives, Changes changes) {
        boolean lowered = is != 0 && (was == 0 || is < was);
        changes.setting(lowered ? sends : receives, what, orNone(was), orNone(is));
    }

    private static Object orNone(int number) {
        return number == 0 ? "none" : number;
    }

    private static String role(CallOptions options) {
        return options.role() == null ? "none" : '"' + options.role() + '"';
    }

    private static String timeout(CallOptions options) {
        return options.timeoutMillis() == 0 ? "the default" : options.timeoutMillis() + "ms";
    }
}
