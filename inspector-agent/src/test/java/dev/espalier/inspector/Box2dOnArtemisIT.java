package dev.espalier.inspector;

/** Entities are ids, which the bodies have as user data. */
class Box2dOnArtemisIT extends Box2dContract {
    @Override
    String engine() {
        return "artemis";
    }
}
