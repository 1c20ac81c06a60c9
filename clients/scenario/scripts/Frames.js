// The kind of entity that the frames in world-frames.json describe. No host spawns it.
///@ Enum Mood(Calm = 0, Angry = 1)
///@ Entity Probe
///@ Property Probe Vector2 At Sync Viewers
///@ Property Probe int32 Score Sync Viewers
///@ Property Probe string[] Lines Sync Viewers
///@ Property Probe uint8[] Tiles Sync Viewers
///@ Property Probe string=>int32 Stock Sync Viewers
///@ Property Probe int32[]? Route Sync Viewers
///@ Property Probe Mood[] Moods Sync Viewers
///@ Property Probe int32 Secret Sync Owner
///@ Property Probe float64 Fuel Sync Viewers
