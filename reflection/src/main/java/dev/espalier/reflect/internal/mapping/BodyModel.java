package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyChanges;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyReader;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.mapping.library.box2d.DetachedBodies;
import dev.espalier.reflect.internal.mapping.library.box2d.FixtureShape;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The model of a Box2D body, whose value is that of a {@link BodyState}. Unlike other objects, a body that a value
 * replaces is changed in place, and a new one is native. {@link BodyChanges} rolls both back.
 */
public final class BodyModel extends TypeModel {
    private static final Set<FieldPath.Step> NEED_FIXTURES =
            Set.of(new FieldPath.Key("fixtures"), new FieldPath.Key("massOverride"));

    private static final String UNREADABLE = "a body that cannot be used: ";
    private static final FieldPath.Step AWAKE = new FieldPath.Key("awake");

    private final StructModel state;
    private final TypeModel anyObject;
    private final TypeModel entityId;
    private final @Nullable ForeignEntities foreign;

    public BodyModel(
            Class<?> type,
            String name,
            StructModel state,
            TypeModel anyObject,
            TypeModel entityId,
            @Nullable ForeignEntities foreign) {
        super(type, new Kind.Named(name));
        this.state = state;
        this.anyObject = anyObject;
        this.entityId = entityId;
        this.foreign = foreign;
    }

    /** The model whose fields a body's value has. */
    public StructModel state() {
        return state;
    }

    /** Gives each body in an object's stored parts once, whether or not it is usable. User data is not searched. */
    public static void eachBody(TypeModel model, Object root, BiConsumer<BodyModel, Object> visitor) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
        Deque<ObjectMatcher.Match> waiting = new ArrayDeque<>(4);
        BiConsumer<TypeModel, Object> reach = (declared, part) -> {
            TypeModel actual = declared.modelOf(part);
            if ((actual.nests() || actual instanceof OptionalModel) && seen.add(part)) {
                waiting.add(new ObjectMatcher.Match(actual, part));
            }
        };
        reach.accept(model, root);
        for (ObjectMatcher.Match next = waiting.poll(); next != null; next = waiting.poll()) {
            if (next.model() instanceof BodyModel bodies) {
                visitor.accept(bodies, next.object());
            } else {
                next.model().eachPart(next.object(), reach);
            }
        }
    }

    /**
     * Whether a write one step into a value of this kind may change its other parts. Box2D reorders a polygon's
     * vertices, and stops a body that becomes static.
     */
    public static boolean changesWhole(Kind kind, FieldPath.Step step) {
        return kind instanceof Kind.Named named
                && (named.type().equals(FixtureShape.NAME)
                        || (named.type().equals(Box2dObjects.BODY) && step.equals(new FieldPath.Key("type"))));
    }

    /** The objects that a copy of a component builds anew or may refer to, as an identity set. */
    public static Set<Object> bodiesAndFixturesIn(TypeModel model, Object component) {
        Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>(2));
        if (model.declaresBodies()) {
            eachBody(model, component, (bodies, body) -> {
                found.add(body);
                found.addAll(Box2dObjects.fixturesOf(body));
            });
        }
        return found;
    }

    /** The entity that a body's user data is, or 0. */
    public long entityOf(Object body) {
        Object data = Box2dObjects.userDataOf(body);
        if (foreign != null && data instanceof Integer id && isIdOfHolder(id, body)) {
            return foreign.handleOf(id);
        }
        TypeModel model = data == null ? null : anyObject.modelOf(data);
        return (model instanceof HandleModel || model instanceof ForeignHandleModel)
                        && new ObjectEncoder().encode(model, data) instanceof Value.Ref ref
                ? HandleBits.parse(ref.target())
                : HandleBits.NONE;
    }

    /** Relinks the user data of a body or a fixture in place. */
    public void relinkUserData(Object owner, CopyScope scope) {
        Object data = Box2dObjects.userDataOf(owner);
        if (data != null) {
            Box2dObjects.setUserData(owner, ObjectCopier.relink(anyObject, data, scope));
        }
    }

    private boolean isIdOfHolder(int id, Object body) {
        boolean[] holds = {false};
        for (Object component : Objects.requireNonNull(foreign).componentsOfId(id)) {
            eachBody(anyObject, component, (model, held) -> holds[0] |= held == body);
        }
        return holds[0];
    }

    /** A number in the user data counts as an entity only if that entity holds the body, since it may be a tag. */
    private BodyState read(Object body, boolean withFixtures) {
        BodyState read = withFixtures ? BodyReader.read(body) : BodyReader.readWithoutFixtures(body);
        if (foreign != null && read.userData instanceof Integer id && isIdOfHolder(id, body)) {
            BodyState.EntityId holder = new BodyState.EntityId(id);
            read.userData = holder;
            read.fixtures.stream()
                    .filter(fixture -> id.equals(fixture.userData))
                    .forEach(fixture -> fixture.userData = holder);
        }
        return read;
    }

    /** The text of a value that stands for a body which cannot be used; null for any other value. */
    public static @Nullable String whyUnreadable(@Nullable Value value) {
        return value instanceof Value.Struct marker
                        && marker.get(ValueTrees.OPAQUE) instanceof Value.Text text
                        && text.value().startsWith(UNREADABLE)
                ? text.value()
                : null;
    }

    private static void requireUsable(Object body) {
        String why = Box2dObjects.whyUnusable(body);
        if (why != null) {
            throw ObjectPart.problem("the body cannot be used: " + why);
        }
    }

    @Override
    List<TypeModel> parts() {
        return List.of(state, entityId);
    }

    @Override
    boolean nests() {
        return true;
    }

    @Override
    void eachPart(Object body, BiConsumer<TypeModel, Object> visitor) {
        if (Box2dObjects.exists(body)) {
            eachUserData(body, (owner, data) -> visitor.accept(anyObject, data));
        }
    }

    private static void eachUserData(Object body, BiConsumer<Object, Object> visitor) {
        List<Object> fixtures = Box2dObjects.fixturesOf(body);
        for (int i = -1; i < fixtures.size(); i++) {
            Object owner = i < 0 ? body : fixtures.get(i);
            Object data = Box2dObjects.userDataOf(owner);
            if (data != null) {
                visitor.accept(owner, data);
            }
        }
    }

    @Override
    Value encode(Object body, ObjectEncoder encoder) {
        String why = Box2dObjects.whyUnusable(body);
        return why != null ? encoder.missing(UNREADABLE + why) : state.encode(read(body, true), encoder);
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        BodyChanges changes = BodyChanges.current();
        if (previous != null && (decoder.isEditing() || (changes != null && Box2dObjects.exists(previous)))) {
            requireUsable(previous);
            decoder.created(this, previous);
            BodyChanges.edit(previous, (BodyState) state.decode(value, read(previous, true), decoder));
            return previous;
        }
        if (changes == null) {
            if (previous != null && new ObjectEncoder().encode(this, previous).equals(value)) {
                return previous;
            }
            throw ObjectPart.problem("a body can be built or replaced only by a patch or a load");
        }
        Object body = changes.create(null);
        decoder.created(this, body);
        BodyChanges.fill(body, (BodyState) state.decode(value, null, decoder), true);
        return body;
    }

    @Override
    ObjectPart part(Object body, FieldPath.Step step, ObjectEncoder encoder) {
        requireUsable(body);
        ObjectPart part = state.part(read(body, NEED_FIXTURES.contains(step)), step, encoder);
        return new ObjectPart(part.model(), part.value(), value -> {
            if (step.equals(AWAKE) && Objects.equals(value, part.value())) {
                // An edit would wake it.
                return body;
            }
            BodyState next = read(body, true);
            var unused = state.part(next, step, encoder).replace().apply(value);
            try {
                BodyChanges.edit(body, next);
            } catch (ValueException e) {
                // The caller puts the whole path of the write in front.
                throw ObjectPart.problem(e.problem());
            }
            return body;
        });
    }

    @Override
    void keep(Object body, ObjectSnapshot contents) {
        if (Box2dObjects.whyUnusable(body) == null) {
            BodyState kept = BodyReader.read(body);
            contents.add(() -> {
                requireUsable(body);
                BodyChanges.edit(body, kept.copy());
            });
        }
    }

    @Override
    Object map(Object body, ObjectCopier mapper) {
        if (!mapper.copying()) {
            mapper.remember(body, body);
            if (Box2dObjects.exists(body)) {
                eachUserData(body, (owner, data) -> Box2dObjects.setUserData(owner, mapper.map(anyObject, data)));
            }
            return body;
        }
        BodyChanges changes = BodyChanges.current();
        if (changes == null || mapper.sharesResources()) {
            return mapper.share(body);
        }
        BodyState detached = DetachedBodies.stateOf(body);
        if (detached == null) {
            requireUsable(body);
        }
        if (changes.duplicates(body)) {
            return copy(body, detached != null ? detached : read(body, true), changes, mapper);
        }
        return changes.context().hasHolder(body) ? body : mapper.share(body);
    }

    /** The new body exists before its user data is copied, since that may lead back to it. */
    private Object copy(Object body, BodyState original, BodyChanges changes, ObjectCopier mapper) {
        Object world = Box2dObjects.worldOf(body);
        changes.requireInUse(world);
        BodyState copy = original.copy();
        Object made = changes.detachesCopies() ? DetachedBodies.create(world, copy) : changes.create(world);
        if (!changes.detachesCopies()) {
            copy.awake = true;
            BodyChanges.fill(made, copy, false);
        }
        mapper.remember(body, made);
        copy.userData = mapper.map(anyObject, copy.userData);
        copy.fixtures.forEach(fixture -> fixture.userData = mapper.map(anyObject, fixture.userData));
        if (!changes.detachesCopies()) {
            Box2dObjects.setUserData(made, copy.userData);
            List<Object> fixtures = Box2dObjects.fixturesOf(made);
            for (int i = 0; i < fixtures.size(); i++) {
                Box2dObjects.setUserData(fixtures.get(i), copy.fixtures.get(i).userData);
            }
        }
        return made;
    }

    /** The fixture at the same place in the copy of its body; null if that body is not duplicated. */
    static @Nullable Object copyOfFixture(Object fixture, SubtypeResolver types, ObjectCopier mapper) {
        BodyChanges changes = BodyChanges.current();
        Object body = Box2dObjects.bodyOf(fixture);
        int index = Box2dObjects.fixturesOf(body).indexOf(fixture);
        if (changes == null || index < 0 || !changes.duplicates(body)) {
            return null;
        }
        return Box2dObjects.fixturesOf(
                        Objects.requireNonNull(mapper.map(types.erased(body).model(), body)))
                .get(index);
    }
}
