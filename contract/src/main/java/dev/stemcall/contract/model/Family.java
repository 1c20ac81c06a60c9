package dev.stemcall.contract.model;

/** The three kinds of object in a world. */
public enum Family {
    PLAYER(1),
    AREA(2),
    ENTITY(3);

    private final int number;

    Family(int number) {
        this.number = number;
    }

    /** Its byte in an Appear frame. */
    public int number() {
        return number;
    }
}
