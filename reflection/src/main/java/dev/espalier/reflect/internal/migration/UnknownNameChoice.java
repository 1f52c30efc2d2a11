package dev.espalier.reflect.internal.migration;

/** What a user wants done with an {@link UnknownName} name. */
public sealed interface UnknownNameChoice {
    UnknownNameChoice KEEP = new Keep();
    UnknownNameChoice DROP = new Drop();

    /** It stays in the file as it is. */
    record Keep() implements UnknownNameChoice {}

    /** It is removed. A field that held a dropped constant takes its default, and a collection loses the item. */
    record Drop() implements UnknownNameChoice {}

    /** It was renamed. */
    record MapTo(String name) implements UnknownNameChoice {}
}
