package dev.espalier.ecs.internal.inspect.viewport;

/** A property that the viewport shows of an entity, and to which a field of a game's own type can be mapped. */
public enum MappedAspect {
    X("x"),
    Y("y"),
    ROTATION("rotation"),
    SCALE_X("scaleX"),
    SCALE_Y("scaleY"),
    ORDER("order"),
    WIDTH("width"),
    HEIGHT("height"),
    IMAGE("image"),
    REGION("region"),
    PATH("path"),
    POLYGON("polygon"),
    ORIGIN_X("originX"),
    ORIGIN_Y("originY");

    private final String key;

    MappedAspect(String key) {
        this.key = key;
    }

    /** Its key in a project's mapping, which for a number is also its field in the standard components. */
    public String key() {
        return key;
    }

    public boolean isText() {
        return this == IMAGE || this == REGION;
    }

    public boolean isPoints() {
        return this == PATH || this == POLYGON;
    }
}
