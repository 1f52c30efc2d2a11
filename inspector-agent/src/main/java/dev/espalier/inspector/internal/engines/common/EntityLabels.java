package dev.espalier.inspector.internal.engines.common;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes labels for entities of an engine with no names, such as {@code oak (Tree, Burning)}. It depends on nothing
 * but the entity's own components, so it is the same in every run.
 */
final class EntityLabels {
    private static final int MAX_TYPES = 3;
    private static final int MAX_TEXT = 40;

    /** Components that most things in a game have. */
    private static final Pattern COMMON = Pattern.compile("(Transform|Position|Pos|Location|Velocity|Movement|Move"
            + "|Motion|Gravity|Physics?|Body|Bounds|Size|Scale|Angle|Rotation|Origin|Texture|Sprite|Graphics?|Image"
            + "|Anim|Animation|Render(able)?|Drawable|Tint|Colou?r|State|Layer|Z(Index|Order)?|Collision|Collider"
            + "|Visible|Invisible|Facing|Tiled|Fsm|StateMachine|Name|Id)([23][Dd])?");

    /** Text fields that say what a thing is, the most specific first. */
    private static final List<Pattern> NAMING =
            List.of(Pattern.compile("name|label|title"), Pattern.compile("id|key|kind|type|tag|\\w+(Name|Key|Id)"));

    private enum Rank {
        TAG,
        SPECIFIC,
        COMMON
    }

    /** What a component class adds to a label. A lower {@code textRank} is more specific. */
    private record Part(String word, Rank rank, @Nullable Field text, int textRank) {}

    private static final Comparator<Part> BY_SPECIFICITY =
            Comparator.comparing(Part::rank).thenComparing(Part::word);

    private static final ClassValue<Part> PARTS = new ClassValue<>() {
        @Override
        protected Part computeValue(Class<?> type) {
            String word = type.getName().replaceFirst(".*[.$](?=\\D)", "").replaceFirst("(?<=.)(Component|Cmp)$", "");
            List<Field> fields = fieldsOf(type);
            Rank rank = COMMON.matcher(word).matches() ? Rank.COMMON : fields.isEmpty() ? Rank.TAG : Rank.SPECIFIC;
            for (int textRank = 0; textRank < NAMING.size(); textRank++) {
                for (Field field : fields) {
                    String name = word.equals("Name") ? "name" : field.getName();
                    if (field.getType() == String.class
                            && NAMING.get(textRank).matcher(name).matches()
                            && field.trySetAccessible()) {
                        return new Part(word, rank, field, textRank);
                    }
                }
            }
            Field asset = fields.stream()
                    .filter(field -> LibraryClasses.isAsset(field.getType()) && field.trySetAccessible())
                    .findFirst()
                    .orElse(null);
            return new Part(word, rank, asset, NAMING.size());
        }
    };

    /** Where an asset keeps its name, as an atlas's region and a map's object do. */
    private static final ClassValue<Optional<Field>> ASSET_NAMES = new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
            return fieldsOf(type).stream()
                    .filter(field -> field.getName().equals("name") && field.trySetAccessible())
                    .findFirst();
        }
    };

    private EntityLabels() {}

    private static List<Field> fieldsOf(Class<?> type) {
        try {
            return ReflectiveFields.of(type).stream()
                    .filter(field -> !field.isSynthetic() && !LibraryClasses.isPlatform(field.getDeclaringClass()))
                    .toList();
        } catch (LinkageError e) {
            // The class mentions one that is not on the class path.
            return List.of();
        }
    }

    /** Null for an entity with no components. */
    static @Nullable String of(List<Object> components) {
        if (components.isEmpty()) {
            return null;
        }
        List<Object> sorted = new ArrayList<>(components);
        sorted.sort(Comparator.comparing(component -> PARTS.get(component.getClass()), BY_SPECIFICITY));
        boolean allCommon = PARTS.get(sorted.get(0).getClass()).rank() == Rank.COMMON;

        List<String> words = new ArrayList<>();
        String text = null;
        int textRank = Integer.MAX_VALUE;
        for (Object component : sorted) {
            Part part = PARTS.get(component.getClass());
            if (words.size() < MAX_TYPES && (allCommon || part.rank() != Rank.COMMON)) {
                words.add(part.word());
            }
            if (part.text() != null
                    && part.textRank() < textRank
                    && textOf(ReflectiveFields.get(part.text(), component)) instanceof String own
                    && isShortLine(own)) {
                text = own;
                textRank = part.textRank();
            }
        }
        String types = String.join(", ", words);
        return text == null ? types : allCommon ? text : text + " (" + types + ")";
    }

    private static @Nullable Object textOf(@Nullable Object content) {
        return content == null || content instanceof String
                ? content
                : ASSET_NAMES
                        .get(content.getClass())
                        .map(name -> ReflectiveFields.get(name, content))
                        .orElse(null);
    }

    private static boolean isShortLine(String text) {
        return !text.isBlank() && text.length() <= MAX_TEXT && text.indexOf('\n') < 0;
    }
}
