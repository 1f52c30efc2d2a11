package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;

@Tooltip("How the hero feels; it follows Health")
@Component
public enum Mood {
    BOLD("#ffffff"),
    WORRIED("#ffc08a"),
    DESPERATE("#ff6060"),
    FALLEN("#8a8aa0");

    private final String tint;

    Mood(String tint) {
        this.tint = tint;
    }

    public static Mood of(Health health) {
        if (health.hp <= 0) {
            return FALLEN;
        }
        return health.share() <= 0.25 ? DESPERATE : health.share() <= 0.5 ? WORRIED : BOLD;
    }

    public String tint() {
        return tint;
    }
}
