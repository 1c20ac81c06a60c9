package dev.stemcall.integration.simulation;

import java.util.List;
import java.util.stream.Stream;

/** Declarations that use every way to limit and to encode state. Two versions of them can be reloaded over each other. */
record SyncTags(
        int viewRadius, int syncEveryMillis, double precision, boolean locatedPlayers, boolean primary, boolean extra) {
    static final List<String> AREA_KINDS = List.of("Field", "Hall", "Vault");
    static final List<String> ENTITY_KINDS = List.of("Avatar", "Crate", "Note");
    static final List<String> PUBLIC = List.of("Count", "Text", "List", "Table", "Bytes");
    static final List<String> OWNER_ONLY = List.of("Code", "Hand");

    private static final String PROPERTIES = """
            ///@ Property KIND int32 Count Sync Viewers
            ///@ Property KIND string Text Sync Viewers
            ///@ Property KIND string[] List Sync Viewers
            ///@ Property KIND int32=>string Table Sync Viewers
            ///@ Property KIND uint8[] Bytes Sync Viewers
            ///@ Property KIND string Hidden
            """;
    private static final String OWNED_PROPERTIES = """
            ///@ Property KIND string Code Sync Owner
            ///@ Property KIND string[] Hand Sync Owner
            """;

    static SyncTags random(Simulation simulation, boolean primary) {
        return new SyncTags(0, 0, 0, simulation.chance(50), primary, true).next(simulation);
    }

    /** The version after this one. */
    SyncTags next(Simulation simulation) {
        return new SyncTags(
                simulation.pick(List.of(60, 100)),
                simulation.pick(List.of(0, 200)),
                extra ? 0.5 : 0.25,
                locatedPlayers,
                primary,
                !extra);
    }

    boolean isLocated(String kind) {
        return kind.equals("Avatar") || kind.equals("Crate") || (kind.equals("Player") && locatedPlayers);
    }

    String text() {
        String paced = syncEveryMillis == 0 ? "" : " SyncEvery " + syncEveryMillis + "ms";
        String moving = primary ? " Primary" : "";
        StringBuilder tags = new StringBuilder("""
                ///@ Area Field Visible ViewRadius %d%s%s
                ///@ Area Hall Visible
                ///@ Area Vault CloseWhenEmpty 1s%s%s
                ///@ Entity Avatar Viewpoint
                ///@ Entity Crate OutlivesOwner
                ///@ Entity Note
                ///@ RemoteRequest Server Act() -> void
                ///@ RemoteCall Client Told(ident node, int32 sequence, ident object, int32 count)
                ///@ RemoteCall Client Shaken(ident node, int32 sequence, ident object, int32 count) On Crate
                """.formatted(viewRadius, paced, moving, paced, moving));
        for (String kind : Stream.of(AREA_KINDS, ENTITY_KINDS, List.of("Player"))
                .flatMap(List::stream)
                .toList()) {
            String own = (extra ? "///@ Property KIND int32 Extra Sync Viewers\n" : "")
                    + PROPERTIES
                    + (AREA_KINDS.contains(kind) ? "" : OWNED_PROPERTIES)
                    + (isLocated(kind)
                            ? "///@ Property KIND Vector2 Position Sync Viewers Location Precision " + precision + "\n"
                            : "");
            tags.append(own.replace("KIND", kind));
        }
        return tags.toString();
    }
}
