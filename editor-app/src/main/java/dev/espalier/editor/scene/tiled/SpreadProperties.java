package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Nested values and further components that a save has spread over plain properties, such as {@code path[0].x} and
 * {@code Health.hp}. Only an element with the property {@link #MARK} has them, so other names with dots stay as they are.
 */
final class SpreadProperties {
    /** The property that lists an element's further components, with spaces between them. */
    static final String MARK = "espalier.components";

    private static final Pattern STEP = Pattern.compile("\\.?([^.\\[]++)|\\[(\\d{1,4})]");
    private static final int MAX_STEPS = 32;

    private final Map<String, SpreadProperties> members = new LinkedHashMap<>();
    private final NavigableMap<Integer, SpreadProperties> items = new TreeMap<>();
    private @Nullable TypedProperty value;

    private SpreadProperties() {}

    static boolean isPath(String name) {
        return name.contains(".") || name.contains("[");
    }

    /** Nests the values in {@code fields} again, and moves those of further components to the entity. */
    static void gather(Map<String, TypedProperty> fields, String className, SceneDraft.Item item, SceneDraft draft) {
        TypedProperty mark = fields.get(MARK);
        if (mark == null || !(mark.value() instanceof Value.Text names)) {
            return;
        }
        fields.remove(MARK);
        SpreadProperties all = new SpreadProperties();
        fields.forEach(all::put);
        fields.clear();
        for (String name : names.value().split(" ", -1)) {
            SpreadProperties component = Objects.requireNonNullElseGet(all.members.remove(name), SpreadProperties::new);
            Class<?> standard = ArchiveFiles.STANDARD_COMPONENTS.stream()
                    .filter(it -> it.getSimpleName().equals(name))
                    .findFirst()
                    .orElse(null);
            if (standard != null) {
                item.withValue(standard, component.toValue());
            } else if (!name.isEmpty()) {
                item.withTyped(draft.types()
                        .struct(
                                "tiled." + name,
                                component.value == null
                                        ? component.fields(name, draft)
                                        : Map.of("value", component.value)));
            }
        }
        fields.putAll(all.fields(className, draft));
    }

    private void put(String name, TypedProperty leaf) {
        List<MatchResult> steps = STEP.matcher(name).results().toList();
        boolean whole = steps.size() <= MAX_STEPS
                && !name.startsWith("[")
                && !steps.isEmpty()
                && steps.stream().mapToInt(it -> it.group().length()).sum() == name.length();
        SpreadProperties at = whole ? this : members.computeIfAbsent(name, absent -> new SpreadProperties());
        for (MatchResult step : whole ? steps : List.<MatchResult>of()) {
            at = step.group(1) != null
                    ? at.members.computeIfAbsent(step.group(1), absent -> new SpreadProperties())
                    : at.items.computeIfAbsent(Integer.valueOf(step.group(2)), absent -> new SpreadProperties());
        }
        at.value = leaf;
    }

    private Map<String, TypedProperty> fields(String owner, SceneDraft draft) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        members.forEach((name, member) -> fields.put(name, member.typed(owner + "_" + name, draft)));
        return fields;
    }

    private TypedProperty typed(String name, SceneDraft draft) {
        if (value != null) {
            return value;
        }
        if (items.isEmpty()) {
            return draft.types().data("tiled." + name.replaceAll("\\W", "_"), fields(name, draft));
        }
        return TypedProperty.list(IntStream.rangeClosed(0, items.lastKey())
                .mapToObj(items::get)
                .map(it -> it == null ? TypedProperty.of("", Value.ofNull()) : it.typed(name, draft))
                .toList());
    }

    private Value toValue() {
        if (value != null) {
            return value.value();
        }
        Value.Struct.Builder struct = Value.struct();
        members.forEach((name, member) -> struct.put(name, member.toValue()));
        return items.isEmpty()
                ? struct.build()
                : Value.items(
                        items.values().stream().map(SpreadProperties::toValue).toList());
    }
}
