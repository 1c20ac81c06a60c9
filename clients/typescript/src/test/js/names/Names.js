// Names that TypeScript, JavaScript's objects or the generated declarations already use.
///@ Enum Code(constructor = 0, __proto__ = 1)
///@ Struct number(int32 new, int32 readonly)
///@ RefType Uint8Array(uint8[] constructor, int8=>int32 __proto__)
///@ RefType api(Code toString)
///@ Area World
///@ Entity Me
///@ Property Player int32 world Sync Viewers
///@ Property Player string ping Sync Viewers
///@ Property Me bool smooth Sync Viewers
///@ Property Me int32 ownerId Sync Viewers
///@ Property World api valueOf Sync Viewers
///@ RemoteRequest Server constructor(Uint8Array arguments) -> api
///@ RemoteCall Server __proto__(number eval) On World
///@ RemoteCall Client constructor(int32 target) On Me Relay AllClients
///@ RemoteRequest Client toString(int32 static) -> int32
///@ RemoteCall Client hasOwnProperty(Code let)
