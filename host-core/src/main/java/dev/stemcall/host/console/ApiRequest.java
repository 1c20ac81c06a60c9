package dev.stemcall.host.console;

import dev.stemcall.host.storage.StorageLimits;
import dev.stemcall.wire.Failure;
import dev.stemcall.wire.Text;
import tools.jackson.databind.JsonNode;

/** One request of the page. A missing argument is empty or 0. */
record ApiRequest(Operator operator, JsonNode arguments) {
    String text(String name) {
        return arguments.has(name) ? arguments.get(name).stringValue("") : "";
    }

    long number(String name) {
        return arguments.path(name).asLong(0);
    }

    /** Text that the database can be asked about. */
    String name(String name) {
        return StorageLimits.name(name, text(name));
    }

    String account() {
        if (text("account").isEmpty()) {
            throw Failure.malformed("the account can't be empty");
        }
        return name("account");
    }

    /** What a player is told. */
    String reason() {
        if (text("reason").isBlank()) {
            throw Failure.malformed("the reason can't be empty");
        }
        return Text.reason(text("reason"));
    }

    Assignment assignment() {
        return new Assignment(
                text("property"), Value.of(ValueJson.read(arguments.required("value"))), (int) number("seen"));
    }
}
