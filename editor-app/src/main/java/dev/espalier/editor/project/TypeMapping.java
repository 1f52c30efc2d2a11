package dev.espalier.editor.project;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * What the fields of one of a game's own types mean to the viewport.
 *
 * @param type its short or full name
 * @param stored its entry under {@code mapping}, unknown keys included
 */
public record TypeMapping(String type, Value.Struct stored) {
    /** A meaning that a field can have. */
    public enum Role {
        X("x"),
        Y("y"),
        ROTATION("rotation"),
        SCALE_X("scaleX"),
        SCALE_Y("scaleY"),
        ORDER("order"),
        WIDTH("width"),
        HEIGHT("height"),
        IMAGE("image"),
        /** The name of a region in a libGDX atlas. */
        REGION("region");

        private final String key;

        Role(String key) {
            this.key = key;
        }

        public String key() {
            return key;
        }
    }

    public TypeMapping {
        for (Role role : Role.values()) {
            ProjectSettings.check(stored, role.key(), path -> FieldPath.parse(path.asText()));
        }
        ProjectSettings.check(stored, "icon", Value::asText);
    }

    /** The place in the component that has this meaning, or null. */
    public @Nullable FieldPath path(Role role) {
        return stored.get(role.key()) instanceof Value.Text text ? FieldPath.parse(text.value()) : null;
    }

    /** The icon that stands for the type, or the empty string. */
    public String icon() {
        return stored.get("icon") instanceof Value.Text text ? text.value() : "";
    }

    /** A copy with one key changed, or left out for blank text. */
    public TypeMapping with(String key, String text) {
        return new TypeMapping(type, text.isBlank() ? stored.without(key) : stored.with(key, Value.of(text.strip())));
    }
}
