package dev.espalier.ecs.internal.prefab;

import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * What a prefab's file tells besides its template, for instances that were saved with an older one.
 *
 * @param formerValues as in {@link FormerValues}
 * @param aliases by an inner id that a nested prefab's root would have as a part, the id that it has
 */
public record PrefabNotes(Value.Struct formerValues, Map<String, String> aliases) {
    public static final PrefabNotes NONE = new PrefabNotes(FormerValues.NONE, Map.of());

    /** Gathers those of a file and of the prefabs in it. */
    public static final class Builder {
        private record Nested(String id, Template template, PrefabNotes notes) {}

        private final Value.Struct own;
        private final List<Nested> nested = new ArrayList<>();

        public Builder(Value.Struct fileExtras) {
            own = FormerValues.struct(fileExtras.get(FormerValues.KEY));
        }

        public void nest(String id, Template template, PrefabNotes notes) {
            nested.add(new Nested(id, template, notes));
        }

        public PrefabNotes build(Template whole) {
            Value.Struct.Builder former = Value.struct();
            Map<String, String> aliases = new HashMap<>();
            for (Nested each : nested) {
                UnaryOperator<String> idOf =
                        inner -> inner.equals(each.template().root()) ? each.id() : each.id() + "/" + inner;
                if (!each.template().holder()) {
                    aliases.put(each.id() + "/" + each.template().root(), each.id());
                }
                each.notes()
                        .aliases()
                        .forEach((alias, inner) -> aliases.put(each.id() + "/" + alias, idOf.apply(inner)));
                each.notes().formerValues().fields().forEach((key, types) -> {
                    String inner = Trees.unescapeKey(key);
                    Value.Struct.Builder inherited = Value.struct();
                    // What this file overrides was something else.
                    FormerValues.struct(types).fields().forEach((type, versions) -> {
                        if (Objects.equals(
                                each.template().component(inner, type), whole.component(idOf.apply(inner), type))) {
                            inherited.put(type, versions);
                        }
                    });
                    former.put(Trees.escapeKey(idOf.apply(inner)), inherited.build());
                });
            }
            aliases.keySet().removeAll(whole.ids());
            return new PrefabNotes(former.putAll(own).build(), aliases);
        }
    }
}
