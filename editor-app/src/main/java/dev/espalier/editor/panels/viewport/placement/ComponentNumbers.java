package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The numbers that some entities have in one component, at any depth short of lists.
 *
 * @param key the component's name among an entity's components
 * @param type its full name
 * @param bodies the paths at which it has a Box2D body
 */
record ComponentNumbers(String key, String type, Set<FieldPath> paths, Set<FieldPath> bodies) {

    private static final int MAX_DEPTH = 3;

    static List<ComponentNumbers> of(Schema schema, List<DrawnSample> samples) {
        Map<String, ComponentNumbers> found = new TreeMap<>();
        for (DrawnSample sample : samples) {
            sample.components().fields().forEach((key, value) -> {
                TypeDef type = schema.find(key);
                if (type != null) {
                    found.computeIfAbsent(
                                    key,
                                    it -> new ComponentNumbers(
                                            key, type.name(), new LinkedHashSet<>(), new HashSet<>()))
                            .add(value, FieldPath.root());
                }
            });
        }
        return List.copyOf(found.values());
    }

    private void add(Value value, FieldPath path) {
        if (value instanceof Num) {
            paths.add(path);
        } else if (value instanceof Value.Struct body && body.has("fixtures") && body.has("linearVelocity")) {
            bodies.add(path);
            add(body.get("position"), path.key("position"));
            add(body.get("angle"), path.key("angle"));
        } else if (value instanceof Value.Struct struct && path.steps().size() < MAX_DEPTH) {
            struct.fields().forEach((name, part) -> add(part, path.key(name)));
        }
    }

    /** Each two numbers whose names differ only in a last x and y, such as {@code pos.x} or {@code worldX}. */
    List<PositionFields> pairs() {
        List<PositionFields> pairs = new ArrayList<>();
        for (FieldPath x : paths) {
            String text = x.toString();
            if (text.endsWith("x") || text.endsWith("X")) {
                String other = text.substring(0, text.length() - 1) + (text.endsWith("x") ? "y" : "Y");
                paths.stream()
                        .filter(y -> y.toString().equals(other))
                        .forEach(y -> pairs.add(new PositionFields(type, x, y)));
            }
        }
        return pairs;
    }

    boolean isInBody(FieldPath path) {
        return bodies.stream().anyMatch(body -> path.equals(body.key("position").key("x")));
    }

    /** The first number that lies beside a position, or beside its vector, and whose name in lower case matches. */
    Optional<FieldPath> beside(FieldPath x, String names) {
        for (int depth = x.steps().size() - 1; depth >= Math.max(0, x.steps().size() - 2); depth--) {
            String holder = depth == 0 ? "" : x.prefix(depth) + ".";
            for (FieldPath path : paths) {
                String text = path.toString();
                if (text.startsWith(holder)
                        && text.substring(holder.length())
                                .toLowerCase(Locale.ROOT)
                                .matches(names)) {
                    return Optional.of(path);
                }
            }
        }
        return Optional.empty();
    }
}
