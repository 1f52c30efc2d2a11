package dev.espalier.reflect.internal.drift;

/** What a user wants done with an {@link Unknown} name. */
public sealed interface Choice {
    Choice KEEP = new Keep();
    Choice DROP = new Drop();

    /** It stays in the file as it is. */
    record Keep() implements Choice {}

    /** It is removed. A field that held a dropped constant takes its default, and a collection loses the item. */
    record Drop() implements Choice {}

    /** It was renamed. */
    record MapTo(String name) implements Choice {}
}
