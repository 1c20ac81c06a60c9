package dev.stemcall.contract.model;

import java.util.Arrays;
import java.util.Optional;

/** The clients that a client may send a relay to. */
public enum RelayAudience {
    ALL_CLIENTS(1, "AllClients"),
    OTHER_CLIENTS(2, "OtherClients"),
    ALL_CLIENTS_IN_AREA(3, "AllClientsInArea"),
    OTHER_CLIENTS_IN_AREA(4, "OtherClientsInArea"),
    SINGLE_CLIENT(5, "SingleClient");

    private final int number;
    private final String label;

    RelayAudience(int number, String label) {
        this.number = number;
        this.label = label;
    }

    /** Its byte in a Relay frame. */
    public int number() {
        return number;
    }

    public static Optional<RelayAudience> named(String label) {
        return Arrays.stream(values())
                .filter(audience -> audience.label.equals(label))
                .findFirst();
    }

    @Override
    public String toString() {
        return label;
    }
}
