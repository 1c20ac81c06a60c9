package dev.stemcall.host.backend;

import dev.stemcall.contract.model.Family;
import dev.stemcall.host.api.Leaderboard;
import dev.stemcall.host.api.Player;
import dev.stemcall.host.api.SavedValues;
import dev.stemcall.host.api.model.ValueType;
import dev.stemcall.wire.Scalar;
import java.util.List;

/** The events that a namespace may handle by name. */
public enum Hook {
    START(Section.ON, "start"),
    STOP(Section.ON, "stop"),
    LOGIN(Section.ON, "login", text("token"), new Parameter.Value(Scalar.ANY, "claims")),
    CONNECT(Section.ON, "connect", Parameter.Handle.PLAYER, isNew()),
    MIGRATE(Section.ON, "migrate", object(), new Parameter.Api(ValueType.of(SavedValues.class), "saved")),
    REJOIN(Section.ON, "rejoin", Parameter.Handle.PLAYER),
    DISCONNECT(Section.ON, "disconnect", Parameter.Handle.PLAYER, text("code")),
    AREA_CREATED(Section.ON, "areaCreated", area(), isNew()),
    AREA_CLOSED(Section.ON, "areaClosed", area()),
    ENTER_AREA(Section.ON, "enterArea", area(), Parameter.Handle.PLAYER),
    LEAVE_AREA(Section.ON, "leaveArea", area(), Parameter.Handle.PLAYER),
    PERIOD_ENDED(Section.ON, "periodEnded", new Parameter.Api(ValueType.of(Leaderboard.class), "board")),
    MATCHED(
            Section.ON,
            "matched",
            area(),
            new Parameter.Api(new ValueType.ListOf(new ValueType.ListOf(ValueType.of(Player.class))), "teams"),
            text("queue")),
    UNMATCHED(Section.ON, "unmatched", Parameter.Handle.PLAYER, text("reason")),
    READY(Section.ON_CLIENT, "ready", Parameter.Handle.PLAYER),
    APPEAR(Section.ON_CLIENT, "appear", object()),
    VANISH(Section.ON_CLIENT, "vanish", object()),
    CHANGE(Section.ON_CLIENT, "change", object(), text("property")),
    CLOSED(Section.ON_CLIENT, "closed", text("code"), text("reason"));

    @SuppressWarnings("ImmutableEnumChecker") // Its list is immutable.
    private final Signature signature;

    Hook(Section section, String name, Parameter... parameters) {
        this.signature = new Signature(section, name, List.of(parameters), name.equals("login") ? Scalar.ANY : null);
    }

    public Signature signature() {
        return signature;
    }

    private static Parameter text(String name) {
        return new Parameter.Value(Scalar.STRING, name);
    }

    private static Parameter isNew() {
        return new Parameter.Value(Scalar.BOOL, "isNew");
    }

    private static Parameter area() {
        return new Parameter.Handle(Family.AREA, null, "area");
    }

    private static Parameter object() {
        return new Parameter.Handle(null, null, "object");
    }
}
