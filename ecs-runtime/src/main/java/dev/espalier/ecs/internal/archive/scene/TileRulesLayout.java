package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.level.TileRule;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.value.Value;
import java.util.List;

/** Writes the groups of a {@code TileRules} with a line for each rule, which leaves out the fields that have their defaults. */
final class TileRulesLayout {
    static final String GROUPS = "groups";

    private static final Value.Struct DEFAULTS =
            new Registry().type(TileRule.class).toValue(new TileRule()).asStruct();

    private TileRulesLayout() {}

    static void groups(JsonLineWriter out, List<Value> groups) {
        out.open(GROUPS, '[');
        for (Value group : groups) {
            if (group instanceof Value.Struct fields) {
                out.open(null, '{');
                fields.fields().forEach((name, field) -> {
                    if (name.equals("rules") && field instanceof Value.Items rules) {
                        out.list(
                                name,
                                rules.items().stream()
                                        .map(TileRulesLayout::withoutDefaults)
                                        .toList());
                    } else {
                        out.line(name, field);
                    }
                });
                out.close('}');
            } else {
                out.line(null, group);
            }
        }
        out.close(']');
    }

    private static Value withoutDefaults(Value rule) {
        if (!(rule instanceof Value.Struct fields)) {
            return rule;
        }
        Value.Struct.Builder kept = Value.struct();
        fields.fields().forEach((name, field) -> {
            if (name.equals("id") || !field.equals(DEFAULTS.fields().get(name))) {
                kept.put(name, field);
            }
        });
        return kept.build();
    }
}
