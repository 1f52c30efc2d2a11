package dev.espalier.reflect.internal.mapping;

import static dev.espalier.reflect.internal.mapping.library.Scene2dActors.call;
import static dev.espalier.reflect.internal.mapping.library.Scene2dActors.items;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of an actor's definition that libGDX declares. It is read from fields, since a game may override a getter with
 * anything, and written through a setter, so that layout follows.
 *
 * @param type for {@code children}, the class of the items
 * @param field the field that holds just this, if there is one
 * @param setter null if it cannot be edited
 */
public record ActorProperty(
        String name,
        Class<?> type,
        @Nullable Field field,
        Function<Object, @Nullable Object> getter,
        @Nullable BiConsumer<Object, @Nullable Object> setter) {
    public static final String CHILDREN = "children";
    public static final String UNSAVED = "unsaved";
    static final String ON_STAGE = "onStage";
    static final List<String> STYLE = List.of("font", "fontColor", "background");

    /** The properties of an actor's class. */
    public static List<ActorProperty> of(Class<?> actor) {
        List<ActorProperty> all = new ArrayList<>(List.of(plain(actor, "name")));
        all.addAll(together(actor, "setPosition", "x", "y"));
        all.addAll(together(actor, "setSize", "width", "height"));
        all.addAll(together(actor, "setOrigin", "originX", "originY"));
        all.addAll(together(actor, "setScale", "scaleX", "scaleY"));
        Stream.of("rotation", "color", "visible", "touchable", "userObject")
                .forEach(name -> all.add(plain(actor, name)));
        if (Scene2dActors.field(actor, "fillParent") != null) {
            all.add(plain(actor, "fillParent"));
        }
        if (Scene2dActors.is(actor, "ui.Image")) {
            all.addAll(List.of(plain(actor, "drawable"), scaling(actor)));
            all.addAll(together(actor, "setAlign", "align"));
        }
        if (Scene2dActors.is(actor, "ui.Label")) {
            addLabel(actor, all);
        }
        if (Scene2dActors.isPlainGroup(actor)) {
            all.add(plain(actor, "transform"));
            Class<?> child = fieldOf(actor, "parent").getDeclaringClass();
            all.add(new ActorProperty(
                    CHILDREN, child, null, group -> items(group, CHILDREN), ActorProperty::setChildren));
        }
        all.add(new ActorProperty(ON_STAGE, boolean.class, null, ActorProperty::isOnStage, null));
        all.add(new ActorProperty(UNSAVED, Object.class, null, ActorProperty::unsavedPartOf, null));
        return all;
    }

    private static Field fieldOf(Class<?> actor, String name) {
        return Objects.requireNonNull(Scene2dActors.field(actor, name), name);
    }

    private static ActorProperty plain(Class<?> actor, String name) {
        return together(actor, "set" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1), name)
                .get(0);
    }

    /** Fields that one setter takes. A game overrides {@code setPosition} more often than {@code setX}. */
    private static List<ActorProperty> together(Class<?> actor, String setter, String... names) {
        List<Field> fields =
                Arrays.stream(names).map(name -> fieldOf(actor, name)).toList();
        return fields.stream()
                .map(field -> new ActorProperty(
                        field.getName(),
                        field.getType(),
                        field,
                        owner -> ReflectiveFields.get(field, owner),
                        (owner, value) -> call(
                                owner,
                                setter,
                                fields.stream()
                                        .map(each -> each.equals(field) ? value : ReflectiveFields.get(each, owner))
                                        .toArray())))
                .toList();
    }

    /** It is an enum in older releases and a class with constants in newer ones, so it goes by the constant's name. */
    private static ActorProperty scaling(Class<?> actor) {
        Field field = fieldOf(actor, "scaling");
        List<Field> constants = Arrays.stream(field.getType().getFields())
                .filter(ReflectiveFields::isConstant)
                .toList();
        return new ActorProperty(
                "scaling",
                String.class,
                null,
                image -> constants.stream()
                        .filter(constant -> ReflectiveFields.get(constant, image) == ReflectiveFields.get(field, image))
                        .map(Field::getName)
                        .findFirst()
                        .orElse(null),
                (image, name) -> call(
                        image,
                        "setScaling",
                        constants.stream()
                                .filter(constant -> constant.getName().equals(name))
                                .map(constant -> ReflectiveFields.get(constant, image))
                                .findFirst()
                                .orElseThrow(() -> ObjectPart.problem("a scaling is one of "
                                        + constants.stream().map(Field::getName).toList()))));
    }

    private static void addLabel(Class<?> actor, List<ActorProperty> all) {
        all.add(new ActorProperty(
                "text",
                String.class,
                null,
                label -> String.valueOf(Scene2dActors.get(label, "text")),
                (label, text) -> call(label, "setText", Objects.requireNonNullElse(text, ""))));
        Class<?> style = fieldOf(actor, "style").getType();
        for (String name : STYLE) {
            all.add(new ActorProperty(
                    name,
                    fieldOf(style, name).getType(),
                    null,
                    label -> {
                        Object part = Scene2dActors.get(styleOf(label), name);
                        // An edit in place would change every label of the style.
                        return part != null && name.equals("fontColor") ? ActorCopier.shallowCopy(part) : part;
                    },
                    (label, part) -> {
                        Object own = ActorCopier.shallowCopy(styleOf(label));
                        Scene2dActors.set(own, name, part);
                        call(label, "setStyle", own);
                    }));
        }
        all.add(plain(actor, "wrap"));
        all.addAll(together(actor, "setAlignment", "labelAlign", "lineAlign"));
        all.addAll(together(actor, "setFontScale", "fontScaleX", "fontScaleY"));
    }

    private static Object styleOf(Object label) {
        return Objects.requireNonNull(Scene2dActors.get(label, "style"));
    }

    private static void setChildren(Object group, @Nullable Object list) {
        List<?> children = list == null ? List.of() : (List<?>) list;
        items(group, CHILDREN).forEach(child -> call(group, "removeActor", child));
        children.forEach(child -> call(group, "addActor", child));
    }

    private static Object isOnStage(Object actor) {
        ActorDestinations.Destination waiting = ActorDestinations.of(actor);
        return Scene2dActors.get(actor, "stage") != null
                || (waiting != null && waiting.origin() == ActorDestinations.Origin.LOADED);
    }

    /** The first thing that an actor needs and that its definition lacks, or null. */
    private static @Nullable Object unsavedPartOf(Object actor) {
        if (!Scene2dActors.hasDefinition(actor.getClass())) {
            return actor;
        }
        if (!Scene2dActors.isMovable(actor)) {
            return Objects.requireNonNullElse(Scene2dActors.parentOf(actor), actor);
        }
        return Stream.of("listeners", "captureListeners", "actions")
                .flatMap(name -> items(actor, name).stream())
                .findFirst()
                .orElse(null);
    }

    /** What the editor is told about it. */
    public Value.Struct hints() {
        Value.Struct.Builder hints = Value.struct();
        if (LibraryClasses.isColor(type)) {
            hints.put("color", Value.of(true));
        }
        return (setter == null ? hints.put("readOnly", Value.of(true)) : hints).build();
    }

    /** Sets it if it differs, since a setter may do more than store. */
    void set(Object actor, @Nullable Object value) {
        Object now = getter.apply(actor);
        if (setter != null && !isSame(now, value)) {
            setter.accept(actor, value);
        }
    }

    private boolean isSame(@Nullable Object now, @Nullable Object value) {
        if (now instanceof List<?> children && value instanceof List<?> next) {
            return children.size() == next.size()
                    && IntStream.range(0, next.size()).allMatch(i -> children.get(i) == next.get(i));
        }
        return (field == null || type.isPrimitive()) ? Objects.equals(now, value) : now == value;
    }
}
