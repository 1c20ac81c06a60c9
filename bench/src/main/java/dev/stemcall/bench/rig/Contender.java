package dev.stemcall.bench.rig;

import dev.stemcall.bench.load.BareDialect;
import dev.stemcall.bench.load.ColyseusDialect;
import dev.stemcall.bench.load.Dialect;
import dev.stemcall.bench.load.SocketIoDialect;
import dev.stemcall.bench.load.StemcallDialect;
import java.util.Locale;

/** A server that can be measured. */
public enum Contender {
    COLYSEUS("Colyseus on Node"),
    COLYSEUS_BUN("Colyseus on Bun"),
    SOCKET_IO("Socket.IO on Node"),
    BARE_BUN("Bare Bun"),
    JS("Stemcall, JavaScript"),
    GROOVY("Stemcall, Groovy");

    private final String title;

    Contender(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isStemcall() {
        return this == JS || this == GROOVY;
    }

    Dialect dialect() {
        return switch (this) {
            case COLYSEUS, COLYSEUS_BUN -> new ColyseusDialect("field");
            case SOCKET_IO -> new SocketIoDialect();
            case BARE_BUN -> new BareDialect(false);
            case JS, GROOVY -> new StemcallDialect(true);
        };
    }

    /** Its name on the command line, and for a backend its scripts' folder and extension. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
