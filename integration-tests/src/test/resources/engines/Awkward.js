// Tags for the C# and Godot tests alone. No host runs them.
///@ RemoteCall Client Small(int8[] list) MaxBytes 8 MaxCollectionSize 2
///@ HString "a \"quote\", a \\ and 😀"

// Types named like the runtimes' own, the generated code's, .NET's and Godot's.
///@ Enum Code uint64 (value__ = 0, Code = 9007199254740991, inf = 1, INF = 2, _ = 3)
///@ Enum Key int64 (Low = -9007199254740991, Value = 0)
///@ Struct Reader(hstring Reader, Code value, Quaternion reader, Vector2 Vector2, float Wire)
///@ Struct World(Reader world, Key key, int32 r1, int32 R1, int32 _init)
///@ RefType Contract(World Contract, Contract[] contract, Key=>Contract?[] nested, any any, Reader? maybe, Key? key)
///@ RefType Handlers(uint8[] bytes, uint8[][] range, uint8[]? min, bool=>uint8[] max, any[] str, Vector3[] print)
///@ RefType SmallHandler(int32 x)
///@ RefType player(int32 x)
///@ RefType TakeResult(int32 x)
///@ Struct value(int32 value)
///@ Area Client
///@ Entity Link
///@ Entity ServerCaller

///@ Property Area int32 Id Sync Viewers
///@ Property Player Contract Player Sync Owner
///@ Property Link World Owner Sync Owner
///@ Property Link Code[] Route Sync Owner
///@ Property Link string=>Handlers reader Sync Viewers
///@ Property Link Key? Changed Sync Viewers
///@ Property Client float64 Players Sync Viewers

///@ RemoteRequest Server Take(Contract r1, Handlers w1, int32[] v1, Key Wire, value Contract) -> Contract
///@ RemoteRequest Server take(int32 take, int32 route, int32 min, int32 _route) -> Key=>Code[]
///@ RemoteCall Server route(int32 a, int32 A) On Link
///@ RemoteCall Server ServerCaller() On ServerCaller
///@ RemoteCall Server Contract() On Area
///@ RemoteRequest Client Dispatch(int32[] incoming, int32 target, player player) -> World[] On Link
///@ RemoteRequest Client Handlers(int32 Handlers) -> void
///@ RemoteCall All Add2(SmallHandler base, TakeResult super) Relay AllClients
///@ RemoteCall Client Nothing()

// Names of the real-time members and of their generated types.
///@ Struct Control(Vector2 Blend, float64 Lanes)
///@ RefType PredictedState(int32 x)
///@ Entity Slot
///@ Property Slot float32 Smooth Sync Viewers
///@ Property Slot Control Control Sync Viewers
///@ Property Slot PredictedState[] Predicted Sync Viewers
///@ Property Slot Quaternion Internal Sync Viewers
///@ Property Slot uint8 value Sync Viewers
///@ RemoteCall Server Controller(int32[] state, string sample, bool simulate, Vector3 replica) On Slot Input 10
///@ RemoteCall Server Idle() Input 10

///@ Entity Pawn
///@ Property Pawn Vector2 Position Sync Viewers History 500ms
///@ Property Pawn int32[] Trail Sync Viewers
///@ RemoteCall Server Walk(Vector2 by) On Pawn Input 50
