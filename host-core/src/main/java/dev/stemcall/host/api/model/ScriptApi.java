package dev.stemcall.host.api.model;

import dev.stemcall.contract.model.Family;
import dev.stemcall.contract.model.Property;
import dev.stemcall.host.api.Area;
import dev.stemcall.host.api.Audience;
import dev.stemcall.host.api.BaseArea;
import dev.stemcall.host.api.BaseEntity;
import dev.stemcall.host.api.BaseHost;
import dev.stemcall.host.api.BaseObject;
import dev.stemcall.host.api.BasePlayer;
import dev.stemcall.host.api.ClientObject;
import dev.stemcall.host.api.Entity;
import dev.stemcall.host.api.GameObject;
import dev.stemcall.host.api.Host;
import dev.stemcall.host.api.HttpRequest;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.SavedValues;
import dev.stemcall.host.api.Side;
import dev.stemcall.host.api.TestGame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The types of the script API. */
public final class ScriptApi {
    public static final ApiType OBJECT = new ApiType(GameObject.class, BaseObject.class, ClientObject.class);
    public static final ApiType PLAYER = new ApiType(Player.class, BasePlayer.class, ClientObject.class);
    public static final ApiType AREA = new ApiType(Area.class, BaseArea.class, ClientObject.class);
    public static final ApiType ENTITY = new ApiType(Entity.class, BaseEntity.class, ClientObject.class);
    public static final ApiType HOST = new ApiType(Host.class, BaseHost.class);
    public static final ApiType AUDIENCE = new ApiType(Audience.class);
    public static final ApiType GAME = new ApiType(TestGame.class);

    /** Where the search for types starts. Add a type here if only a handler's parameter leads to it. */
    private static final List<ApiType> ROOTS = List.of(
            OBJECT,
            PLAYER,
            AREA,
            ENTITY,
            HOST,
            AUDIENCE,
            GAME,
            new ApiType(HttpRequest.class),
            new ApiType(SavedValues.class));

    private static final Map<Class<?>, ApiType> TYPES = new ConcurrentHashMap<>(
            Map.of(BaseObject.class, OBJECT, BasePlayer.class, PLAYER, BaseArea.class, AREA, BaseEntity.class, ENTITY));

    static {
        ROOTS.forEach(type -> TYPES.put(type.javaType(), type));
    }

    private ScriptApi() {}

    /** The type that an interface or a record is to scripts. */
    public static ApiType type(Class<?> javaType) {
        return TYPES.computeIfAbsent(javaType, _ -> new ApiType(javaType));
    }

    public static ApiType type(Family family) {
        return switch (family) {
            case PLAYER -> PLAYER;
            case AREA -> AREA;
            case ENTITY -> ENTITY;
        };
    }

    /** Every type that a script can meet, in a fixed order. */
    public static List<ApiType> types() {
        List<ApiType> found = new ArrayList<>(ROOTS);
        for (int i = 0; i < found.size(); i++) {
            for (Member member : found.get(i).members()) {
                for (ValueType used : member.usedTypes()) {
                    if (used.innermost() instanceof ValueType.Api api && !found.contains(api.type())) {
                        found.add(api.type());
                    }
                }
            }
        }
        return found;
    }

    /** Assigns a declared property, which only the server may do. */
    public static void assign(BaseObject object, Property property, @Nullable Object value) {
        if (!(object instanceof GameObject own)) {
            throw Side.SERVER.only("assigning " + property);
        }
        own.set(property, value);
    }
}
