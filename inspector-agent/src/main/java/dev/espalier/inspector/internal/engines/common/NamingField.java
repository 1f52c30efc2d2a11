package dev.espalier.inspector.internal.engines.common;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A field whose content says what an object is. Reading it runs none of the game's code.
 *
 * @param rank lower for one that says more: a name, then an id or a kind, then art
 */
public record NamingField(Field field, int rank) {
    private static final int MAX_TEXT = 40;

    /** The names of text and enum fields, by rank. */
    private static final List<Pattern> NAMES = List.of(
            Pattern.compile("name|label|title"), Pattern.compile("id|key|kind|type|tag|text|\\w+(Name|Key|Id)"));

    private static final int ART = NAMES.size();
    private static final String ACTOR = "com.badlogic.gdx.scenes.scene2d.Actor";

    private static final ClassValue<List<NamingField>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<NamingField> computeValue(Class<?> type) {
            return fieldsOf(type).stream()
                    .map(field -> new NamingField(field, rankOf(field)))
                    .filter(each -> each.rank() >= 0 && each.field().trySetAccessible())
                    .sorted(Comparator.comparingInt(NamingField::rank))
                    .toList();
        }
    };

    /** A class's naming fields, best first. */
    static List<NamingField> of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** What the best naming field of an object says, such as {@code oak}. Null if none says anything. */
    public static @Nullable String describe(Object object) {
        return describe(object, true);
    }

    private static @Nullable String describe(Object object, boolean outermost) {
        for (NamingField each : of(object.getClass())) {
            String text = each.textOf(object, outermost);
            if (text != null) {
                return text;
            }
        }
        return null;
    }

    static List<Field> fieldsOf(Class<?> type) {
        try {
            return ReflectiveFields.of(type).stream()
                    .filter(field -> !field.isSynthetic() && !LibraryClasses.isPlatform(field.getDeclaringClass()))
                    .toList();
        } catch (LinkageError e) {
            // The class mentions one that is not on the class path.
            return List.of();
        }
    }

    private static int rankOf(Field field) {
        Class<?> type = field.getType();
        String owner = field.getDeclaringClass().getName();
        boolean ofName = type == String.class && owner.matches(".*[.$]Name(Component|Cmp)?");
        for (int rank = 0; rank < NAMES.size() && (type == String.class || type.isEnum()); rank++) {
            if (ofName || NAMES.get(rank).matcher(field.getName()).matches()) {
                return rank;
            }
        }
        boolean holdsArt = ArtKind.of(type) != ArtKind.NONE || LibraryClasses.isAsset(type) || isActor(type);
        // Of libGDX's own fields, such as a group's or a table's, only an image's says what the actor is.
        return holdsArt
                        && (!owner.startsWith("com.badlogic.gdx.")
                                || field.getName().equals("drawable"))
                ? ART
                : -1;
    }

    private static boolean isActor(@Nullable Class<?> type) {
        return type != null && (type.getName().equals(ACTOR) || isActor(type.getSuperclass()));
    }

    /** A region such as {@code chest/chest} had a folder of its own. */
    private static String withoutRepeat(String region) {
        int slash = region.indexOf('/');
        return slash * 2 + 1 == region.length() && region.regionMatches(0, region, slash + 1, slash)
                ? region.substring(0, slash)
                : region;
    }

    boolean isArt() {
        return rank == ART;
    }

    @Nullable
    String textOf(Object owner) {
        return textOf(owner, true);
    }

    private @Nullable String textOf(Object owner, boolean outermost) {
        Object content = ReflectiveFields.get(field, owner);
        String text;
        if (content == null || content instanceof String) {
            text = (String) content;
        } else if (content instanceof Enum<?> constant) {
            text = constant.name();
        } else if (ArtKind.of(content.getClass()) != ArtKind.NONE) {
            String caption = GameArt.captionOf(content);
            text = caption == null ? null : withoutRepeat(GameArt.withoutIndex(caption));
        } else {
            // An actor, or an asset such as a map's object. The actor of an actor is some other thing.
            text = outermost && !isActor(owner.getClass()) ? describe(content, false) : null;
        }
        return text != null && !text.isBlank() && text.length() <= MAX_TEXT && text.indexOf('\n') < 0 ? text : null;
    }
}
