package dev.espalier.editor.document.project;

import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the fields of one of a game's own types mean to the viewport.
 *
 * @param type its short or full name
 * @param stored its entry under {@code mapping}, unknown keys included
 */
public record TypeMapping(String type, Value.Struct stored) {
    public TypeMapping {
        for (MappedAspect aspect : MappedAspect.values()) {
            ProjectSettings.check(stored, aspect.key(), path -> FieldPath.parse(path.asText()));
        }
        List.of("icon", "atlas").forEach(key -> ProjectSettings.check(stored, key, Value::asText));
    }

    /** The place in the component that has this meaning, or null. */
    public @Nullable FieldPath path(MappedAspect aspect) {
        return stored.get(aspect.key()) instanceof Value.Text text ? FieldPath.parse(text.value()) : null;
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
