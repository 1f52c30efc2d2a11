package dev.espalier.inspector.internal.engines.common;

import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes labels for the entities of one world whose engine has no names, such as {@code oak (Tree, Burning)}. A label
 * depends on nothing but the entity's own components, so it is the same in every run. What follows from their classes
 * is worked out once for each combination.
 */
final class EntityLabels {
    private static final int MAX_TYPES = 3;
    private static final int MAX_COMBINATIONS = 50_000;

    /** Components that most things in a game have. */
    private static final Pattern COMMON = Pattern.compile("(Transform|Position|Pos|Location|Velocity|Movement|Move"
            + "|Motion|Gravity|Physics?|Body|Bounds|Size|Scale|Angle|Rotation|Origin|Texture|Sprite|Graphics?|Image"
            + "|Anim|Animation|Render(able)?|Drawable|Tint|Colou?r|State|Layer|Z(Index|Order)?|Collision|Collider"
            + "|Visible|Invisible|Facing|Tiled|Fsm|StateMachine|Name|Id)([23][Dd])?");

    private enum Rank {
        TAG,
        SPECIFIC,
        COMMON
    }

    /** What a component class adds to a label. */
    private record Part(String word, Rank rank, boolean animates) {}

    private static final ClassValue<Part> PARTS = new ClassValue<>() {
        @Override
        protected Part computeValue(Class<?> type) {
            String word = type.getName().replaceFirst(".*[.$](?=\\D)", "").replaceFirst("(?<=.)(Component|Cmp)$", "");
            List<Field> fields = NamingField.fieldsOf(type);
            return new Part(
                    word,
                    COMMON.matcher(word).matches() ? Rank.COMMON : fields.isEmpty() ? Rank.TAG : Rank.SPECIFIC,
                    word.startsWith("Anim")
                            || fields.stream().anyMatch(field -> ArtKind.of(field.getType()) == ArtKind.ANIMATION));
        }
    };

    /** A naming field of the component at a position. */
    private record Source(int position, NamingField field) {}

    /** One sequence of component classes, and those that continue it. */
    private static final class Combination {
        final Map<Class<?>, Combination> longer = new HashMap<>(2);
        final List<Source> sources = new ArrayList<>(0);
        String types = "";
        boolean allCommon;
        String lastText = "";
        String lastLabel = "";
    }

    private Combination root = new Combination();
    private int combinations;

    /** Null for an entity with no components. */
    @Nullable
    String of(List<Object> components) {
        if (components.isEmpty()) {
            return null;
        }
        Combination kind = combinationOf(components);
        for (int i = 0; i < kind.sources.size(); i++) {
            Source source = kind.sources.get(i);
            String text = source.field().textOf(components.get(source.position()));
            if (text != null) {
                if (!text.equals(kind.lastText)) {
                    kind.lastText = text;
                    kind.lastLabel = kind.allCommon
                            ? text
                            : text.equalsIgnoreCase(kind.types) ? kind.types : text + " (" + kind.types + ")";
                }
                return kind.lastLabel;
            }
        }
        return kind.types;
    }

    private Combination combinationOf(List<Object> components) {
        if (combinations > MAX_COMBINATIONS) {
            root = new Combination();
            combinations = 0;
        }
        Combination at = root;
        for (int i = 0; i < components.size(); i++) {
            Combination next = at.longer.get(components.get(i).getClass());
            if (next == null) {
                next = new Combination();
                at.longer.put(components.get(i).getClass(), next);
                combinations++;
            }
            at = next;
        }
        if (at.types.isEmpty()) {
            describe(at, components.stream().<Class<?>>map(Object::getClass).toList());
        }
        return at;
    }

    private static void describe(Combination kind, List<Class<?>> classes) {
        List<Class<?>> sorted = classes.stream()
                .sorted(Comparator.comparing(
                        PARTS::get, Comparator.comparing(Part::rank).thenComparing(Part::word)))
                .toList();
        List<Part> parts = sorted.stream().map(PARTS::get).toList();
        kind.allCommon = parts.get(0).rank() == Rank.COMMON;
        kind.types = parts.stream()
                .filter(part -> kind.allCommon || part.rank() != Rank.COMMON)
                .limit(MAX_TYPES)
                .map(Part::word)
                .collect(Collectors.joining(", "));
        // An animated sprite would change the label as the entity walks and jumps, so it is the last resort.
        boolean withoutArt = !kind.allCommon && parts.stream().anyMatch(Part::animates);
        for (Class<?> type : sorted) {
            NamingField.of(type).stream()
                    .filter(field -> !(withoutArt && field.isArt()))
                    .forEach(field -> kind.sources.add(new Source(classes.indexOf(type), field)));
        }
        kind.sources.sort(Comparator.comparingInt(source -> source.field().rank()));
    }
}
