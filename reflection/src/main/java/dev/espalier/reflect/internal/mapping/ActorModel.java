package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyChanges;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The model of a scene2d actor in another engine's component. Its members are the {@link ActorProperty}s and the fields of
 * the game's own classes. An edit changes the actor in place, since a stage holds it too.
 */
public final class ActorModel extends StructModel {
    private final TypeModel anyObject;

    public ActorModel(Class<?> type, String name, TypeModel anyObject) {
        super(type, name, null, null);
        this.anyObject = anyObject;
    }

    /** Whether some part of a type is declared as an actor that can be built. */
    public static boolean isDeclaredIn(TypeModel model) {
        return model.reaches(ActorModel::isOfActors);
    }

    /** Whether a place of this model holds an actor, which may be of an abstract class. */
    static boolean isOfActors(TypeModel model) {
        return model instanceof ActorModel || (model instanceof SealedModel && Scene2dActors.isActor(model.type()));
    }

    @Override
    public Object fresh() {
        return start(Value.struct().build(), new ObjectDecoder());
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Value.Struct given = value.asStruct();
        for (String key : given.fields().keySet()) {
            if (!positions.containsKey(key) && !ObjectDecoder.isTag(key)) {
                throw noSuchField().under(FieldPath.root().key(key));
            }
        }
        return previous != null && decoder.isEditing() ? edit(given, previous, decoder) : build(given, decoder);
    }

    private Object edit(Value.Struct given, Object actor, ObjectDecoder decoder) {
        decoder.created(this, actor);
        for (int i = 0; i < members().size(); i++) {
            Member member = members().get(i);
            Object before = member.get(actor);
            if (given.has(member.name()) && !decoder.isUnchanged(member.model(), given.get(member.name()), before)) {
                Object next = decoder.member(this, i, given.get(member.name()), before);
                BodyChanges changes = BodyChanges.current();
                if (changes != null) {
                    // A final field's object, such as the colour, gets the new contents.
                    Object kept = member.property() != null && member.isPinned() && before != null
                            ? ActorCopier.shallowCopy(before)
                            : before;
                    changes.onRollback(() -> member.set(actor, kept));
                }
                member.set(actor, next);
            }
        }
        return actor;
    }

    /** Fields are written directly, since an overridden setter may use a field that is not yet filled. */
    private Object build(Value.Struct given, ObjectDecoder decoder) {
        Value unsaved = given.get(ActorProperty.UNSAVED);
        if (ValueTrees.isOpaque(unsaved)) {
            throw ObjectPart.problem("this " + type().getSimpleName() + " cannot be built without its "
                    + unsaved.asStruct().get(ValueTrees.OPAQUE).asText()
                    + ", since listeners, actions and the cells of layouts are not saved; duplicate it in the game");
        }
        Object actor = start(given, decoder);
        List<Runnable> setters = new ArrayList<>();
        for (int i = 0; i < members().size(); i++) {
            Member member = members().get(i);
            if (!given.has(member.name())
                    || (member.property() != null && ActorProperty.STYLE.contains(member.name()))) {
                continue;
            }
            Object part = decoder.member(this, i, given.get(member.name()), null);
            Field field = member.field();
            if (field != null && (member.property() == null || !member.name().startsWith("fontScale"))) {
                ReflectiveFields.set(field, actor, part);
            } else {
                setters.add(() -> member.set(actor, part));
            }
        }
        setters.forEach(Runnable::run);
        if (given.get(ActorProperty.ON_STAGE).equals(Value.of(true))) {
            ActorDestinations.put(
                    actor,
                    new ActorDestinations.Destination(
                            ActorDestinations.Origin.LOADED, new WeakReference<>(null), Integer.MAX_VALUE));
        }
        return actor;
    }

    /** An actor on which only the constructor of libGDX's class has run. */
    private Object start(Value.Struct given, ObjectDecoder decoder) {
        if (!Scene2dActors.hasDefinition(type())) {
            throw ObjectPart.problem("a " + type().getSimpleName() + " cannot be built from a value; duplicate one");
        }
        for (Field field : ReflectiveFields.of(type())) {
            if (field.getName().startsWith("this$")) {
                throw ObjectPart.problem("this actor is of an inner class, and a value does not hold its "
                        + field.getType().getSimpleName() + "; duplicate it in the game");
            }
        }
        Class<?> library = type();
        while (!Scene2dActors.isLibraryClass(library)) {
            library = library.getSuperclass();
        }
        Object actor;
        if (Scene2dActors.is(type(), "ui.Label")) {
            Object style = decoder.beforeCreation(() -> style(given, decoder));
            actor = instantiator.constructAs(library, List.of(CharSequence.class, style.getClass()), "", style);
        } else {
            actor = instantiator.constructAs(library, List.of());
        }
        decoder.created(this, actor);
        return unstored.initialize(actor);
    }

    private Object style(Value.Struct given, ObjectDecoder decoder) {
        Class<?> type =
                Objects.requireNonNull(Scene2dActors.field(type(), "style")).getType();
        Object style = Objects.requireNonNull(new ObjectInstantiator(type).construct());
        for (String name : ActorProperty.STYLE) {
            int position = Objects.requireNonNull(positions.get(name));
            Scene2dActors.set(style, name, decoder.member(this, position, given.get(name), null));
        }
        return style;
    }

    @Override
    Object map(Object actor, ObjectCopier mapper) {
        if (mapper.copying()) {
            return mapper.sharesResources() ? actor : ActorCopier.copyIfOwned(actor, anyObject, mapper);
        }
        mapper.remember(actor, actor);
        for (Member member : members()) {
            member.set(actor, mapper.map(member.model(), member.get(actor)));
        }
        return actor;
    }
}
