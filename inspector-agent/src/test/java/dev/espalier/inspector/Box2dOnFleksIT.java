package dev.espalier.inspector;

/** A component's own hook frees its body. */
class Box2dOnFleksIT extends Box2dContract {
    @Override
    String engine() {
        return "fleks";
    }
}
