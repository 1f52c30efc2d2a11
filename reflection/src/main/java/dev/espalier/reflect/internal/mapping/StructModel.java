package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import dev.espalier.reflect.internal.mapping.library.art.SpriteRegions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The model of a class or record, stored field by field. An instance of a subclass has a model of its own. */
public sealed class StructModel extends TypeModel permits ActorModel {
    /**
     * A stored field, with the editor's hints about it.
     *
     * @param field null for the items of a class that extends a collection
     * @param notNull whether the field's declaration forbids null, as most of Kotlin's do
     * @param property what reads and writes it, if it is libGDX's part of an actor; the field may then be null too
     */
    public record Member(
            String name,
            List<String> formerNames,
            @Nullable Field field,
            TypeModel model,
            Value.Struct hints,
            boolean notNull,
            @Nullable ActorProperty property) {
        public @Nullable Object get(Object owner) {
            if (property != null) {
                return property.getter().apply(owner);
            }
            return field != null ? ReflectiveFields.get(field, owner) : ContainerFactory.contentsOf(owner);
        }

        void set(Object owner, @Nullable Object value) {
            if (property != null) {
                property.set(owner, value);
            } else if (field != null) {
                ReflectiveFields.set(field, owner, value);
            } else if (value != null) {
                ContainerFactory.setContents(owner, value);
            }
        }

        /** Whether the game expects this field always to hold the same object, which is then edited in place. */
        boolean isPinned() {
            return field != null
                    && (Modifier.isFinal(field.getModifiers()) || ActorModel.isOfActors(model))
                    && !field.getDeclaringClass().isRecord();
        }
    }

    final ObjectInstantiator instantiator;
    final @Nullable Supplier<?> configured;
    final boolean record;
    final boolean isSprite;
    private final StructDecoder fromValue = new StructDecoder(this);
    private final StructCopier copier = new StructCopier(this);
    private final boolean cachesVertices;
    final Map<String, Integer> positions = new HashMap<>();
    private List<Member> members = List.of();
    TransientFields unstored = new TransientFields(List.of());
    Value.Struct keys = Value.struct().build();
    private Value.Struct namedKeys = keys;
    private final boolean hasConstants;
    ClassConstants constants = new ClassConstants(Object.class, false);
    private List<Field> transients = List.of();
    private volatile @Nullable List<CollectionViews.View> views;
    private boolean hasItems;
    private boolean leavesOutParts;
    private volatile @Nullable Boolean mutableWithin;
    private volatile @Nullable Object @Nullable [] defaultCollections;

    /** @param extended the collection that the class extends, if any */
    public StructModel(Class<?> type, String name, @Nullable Supplier<?> configured, @Nullable Class<?> extended) {
        super(type, new Kind.Named(name));
        this.instantiator = new ObjectInstantiator(type, extended);
        this.configured = configured;
        this.record = type.isRecord();
        this.isSprite = ArtKind.of(type) == ArtKind.SPRITE;
        this.hasConstants = LibraryClasses.isGdxData(type);
        this.cachesVertices = LibraryClasses.cachesVertices(type);
    }

    /** The second half of construction: a field may hold the type itself. */
    public void complete(List<Member> stored, List<Field> transients) {
        members = List.copyOf(stored);
        Value.Struct.Builder names = Value.struct();
        members.forEach(member -> names.put(member.name(), Value.ofNull()));
        keys = names.build();
        namedKeys =
                Value.struct().put(ValueTrees.TYPE, Value.ofNull()).putAll(keys).build();
        unstored = new TransientFields(transients);
        this.transients = List.copyOf(transients);
        constants = new ClassConstants(
                type(),
                members.stream()
                        .allMatch(member ->
                                member.model() instanceof ScalarModel || member.model() instanceof EnumModel));
        hasItems = members.stream().anyMatch(member -> member.field() == null && member.property() == null);
        leavesOutParts = record && members.stream().anyMatch(StructModel::isLeftOut);
        for (Member member : members) {
            if (positions.put(member.name(), positions.size()) != null) {
                throw new IllegalArgumentException(type().getName() + " has two fields named " + member.name()
                        + "; give one another @StoredName, or make it transient");
            }
        }
    }

    public boolean canBeMade() {
        return instantiator.canAllocate();
    }

    public List<Member> members() {
        return members;
    }

    /** Whether instances have no state at all. The link from an inner class to its outer one is not state. */
    public boolean isTag() {
        return members.isEmpty() && unstored.hasNoState();
    }

    @Override
    List<TypeModel> parts() {
        return members.stream().map(Member::model).toList();
    }

    @Override
    boolean describes(Object object) {
        return object.getClass() == type();
    }

    @Override
    boolean nests() {
        return true;
    }

    @Override
    boolean isExtensible() {
        return !Modifier.isFinal(type().getModifiers());
    }

    /** A record of plain values is one itself, and a constant is never changed. */
    @Override
    boolean hasIdentity(Object object) {
        if (!record) {
            return !members.isEmpty()
                    && !(hasConstants && LibraryClasses.isConstant(object))
                    && !constants.contains(object);
        }
        Boolean known = mutableWithin;
        if (known == null) {
            known = parts().stream()
                    .anyMatch(part -> part.reaches(each -> each == this
                            || each.isExtensible()
                            || each instanceof CodecModel
                            || (each.nests() && !each.type().isRecord())));
            mutableWithin = known;
        }
        return known;
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        for (Member member : members) {
            Object part = member.model() instanceof ScalarModel ? null : member.get(object);
            if (part != null) {
                visitor.accept(member.model(), part);
            }
        }
    }

    /** What a field holds in a new instance, if that is a collection: a load makes one of the same class and order. */
    @Nullable
    Object defaultCollection(int position) {
        @Nullable Object[] known = defaultCollections;
        if (known == null) {
            known = isForeign() ? new Object[members.size()] : defaults();
            for (int i = 0; i < known.length; i++) {
                known[i] = members.get(i).model().isEditedInPlace() ? known[i] : null;
            }
            defaultCollections = known;
        }
        return known[position];
    }

    /** Whether this is one of several constants that have the same fields, so that a load cannot tell which. */
    boolean isAmbiguousConstant(Object object) {
        return constants.isAmbiguous(object);
    }

    /** Whether a field is a view of another field's collection, so that they cannot be loaded one by one. */
    public boolean hasViews() {
        return !views().isEmpty();
    }

    private List<CollectionViews.View> views() {
        List<CollectionViews.View> known = views;
        if (known == null) {
            List<Field> fields = new ArrayList<>(transients);
            members.stream().map(Member::field).filter(Objects::nonNull).forEach(fields::add);
            known = record || isForeign() ? List.of() : CollectionViews.find(fields, instantiator::construct);
            views = known;
        }
        return known;
    }

    List<CollectionViews.View> viewsIn(Object object) {
        return hasViews() ? views().stream().filter(view -> view.isIn(object)).toList() : List.of();
    }

    private static boolean isLeftOut(Member member) {
        return member.model() instanceof OpaqueModel opaque && opaque.isDeclared();
    }

    /** Whether this is a record with a part that the game keeps out of files. */
    boolean leavesOutParts() {
        return leavesOutParts;
    }

    /** Whether a load could make such a record again. */
    boolean canBeMadeWithoutThem(Object object) {
        @Nullable Object[] values = values(object);
        @Nullable Object[] defaults = defaults();
        Arrays.setAll(values, i -> isLeftOut(members.get(i)) ? defaults[i] : values[i]);
        try {
            var unused = instantiator.record(values);
            return true;
        } catch (RuntimeException | AssertionError refused) {
            return false;
        }
    }

    @Override
    public Object fresh() {
        if (configured != null) {
            return configured.get();
        }
        try {
            Object made = instantiator.construct();
            return made != null
                    ? made
                    : assemble(blanks(), record ? null : unstored.initialize(instantiator.allocate()));
        } catch (RuntimeException | AssertionError e) {
            throw new IllegalStateException(
                    type().getName() + " has no default value (" + e + "); configure one in the registry", e);
        }
    }

    private @Nullable Object[] blanks() {
        return members.stream().map(member -> member.model().blank()).toArray();
    }

    @Nullable
    Object[] values(Object object) {
        @Nullable Object[] values = new Object[members.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = members.get(i).get(object);
        }
        return values;
    }

    /** The stored fields of a new default instance, or blanks if there can be none. */
    public @Nullable Object[] defaults() {
        try {
            return values(fresh());
        } catch (RuntimeException | LinkageError e) {
            return blanks();
        }
    }

    /** A new instance of a class, not a record, for a load to fill: its transient fields have their defaults. */
    public Object start() {
        if (configured != null) {
            // The supplier may hand out one instance again and again.
            Object copy = ObjectCopier.copySharingResources(this, configured.get(), null);
            if (copy != null && describes(copy)) {
                return copy;
            }
        }
        return constructed();
    }

    Object constructed() {
        Object made;
        try {
            made = instantiator.construct();
        } catch (UnsupportedOperationException | AssertionError | IllegalStateException forbidden) {
            // Some classes have such a constructor only to forbid its use. One whose every field is saved needs none.
            if (!unstored.hasNoState() || members.stream().anyMatch(member -> member.model() instanceof OpaqueModel)) {
                throw forbidden;
            }
            made = null;
        }
        return made != null ? made : unstored.initialize(instantiator.allocate());
    }

    /** Fills an array with what {@link #start} gives. */
    public void startAll(Object[] into) {
        if (configured != null || !instantiator.constructAll(into)) {
            Arrays.setAll(into, i -> start());
        }
    }

    /** A record of these field values, or the target with its fields set to them. */
    public Object assemble(@Nullable Object[] values, @Nullable Object target) {
        if (target == null) {
            return instantiator.record(values);
        }
        for (int i = 0; i < values.length; i++) {
            members.get(i).set(target, values[i]);
        }
        // The items come last, since adding one may read the fields. It may change them too.
        for (int i = 0; hasItems && i < values.length - 1; i++) {
            members.get(i).set(target, values[i]);
        }
        return target;
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return encode(object, encoder, null);
    }

    /** The value, after a {@code $type} if there is a name for one. */
    Value encode(Object object, ObjectEncoder encoder, @Nullable Value name) {
        int first = name == null ? 0 : 1;
        Value[] values = new Value[first + members.size()];
        if (name != null) {
            values[0] = name;
        }
        for (int i = first; i < values.length; i++) {
            values[i] = encoder.member(this, i - first, members.get(i - first).get(object));
        }
        Value.Struct value = (name == null ? keys : namedKeys).withValues(values);
        return isSprite ? SpriteRegions.named(object, value) : value;
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        return fromValue.decode(value, previous, decoder);
    }

    /** A libGDX polygon would otherwise go on giving the game the vertices from before an edit. */
    void markDirty(Object object) {
        Integer flag = cachesVertices ? positions.get("dirty") : null;
        if (flag != null) {
            members.get(flag).set(object, true);
        }
    }

    ValueException noSuchField() {
        String names = members.stream().map(Member::name).collect(Collectors.joining(", "));
        return ObjectPart.problem(
                type().getSimpleName() + " has no such field; it has " + (names.isEmpty() ? "none" : names));
    }

    @Override
    Object map(Object object, ObjectCopier mapper) {
        return copier.map(object, mapper);
    }

    /** In a cycle, a record's constructor may copy a collection that gets its items only later. */
    void completeCopies(Object made, @Nullable Object[] given, Consumer<Runnable> atTheEnd) {
        for (int i = 0; i < given.length; i++) {
            TypeModel model = members.get(i).model();
            Object source = given[i];
            Object kept =
                    source != null && model.isEditedInPlace() ? members.get(i).get(made) : null;
            if (source != null && kept != null && kept != source && model.size(source) == 0) {
                atTheEnd.accept(() -> {
                    if (model.size(source) > 0) {
                        model.overwrite(kept, source);
                    }
                });
            }
        }
    }

    @Override
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        Integer position = positions.get(ObjectPart.key(step));
        if (position == null) {
            throw noSuchField();
        }
        Member member = members.get(position);
        Object old = member.get(object);
        return new ObjectPart(
                member.model(), old, true, member.isPinned(), member.isPinned() || member.notNull(), value -> {
                    markDirty(object);
                    if (value == old && member.field() != null) {
                        return written(object, member);
                    }
                    if (!record) {
                        Object owner = LibraryClasses.isConstant(object) || constants.contains(object)
                                ? Objects.requireNonNull(ObjectCopier.copySharingResources(this, object, null))
                                : object;
                        write(owner, member, value);
                        return constants.resolve(written(owner, member));
                    }
                    @Nullable Object[] values = values(object);
                    values[position] = value;
                    return instantiator.record(values);
                });
    }

    /** A view stays one if it is given what its source holds, and follows a source that is replaced. */
    private void write(Object owner, Member member, @Nullable Object value) {
        List<CollectionViews.View> held = viewsIn(owner);
        for (CollectionViews.View view : views()) {
            if (view.field().equals(member.field())) {
                view.renew(owner);
                Value shown = new ObjectEncoder().encode(member.model(), member.get(owner));
                if (shown.equals(new ObjectEncoder().encode(member.model(), value))) {
                    return;
                }
            }
        }
        member.set(owner, value);
        held.stream().filter(view -> view.source().equals(member.field())).forEach(view -> view.renew(owner));
    }

    private Object written(Object owner, Member member) {
        if (cachesVertices && member.field() != null) {
            LibraryClasses.afterWrite(owner, member.field());
        }
        return owner;
    }

    boolean isMutable(Object object) {
        return !record
                && members.stream()
                        .anyMatch(member -> !member.isPinned() || member.model().nests())
                && !LibraryClasses.isConstant(object);
    }

    @Override
    boolean overwrite(Object target, Object source) {
        if (!isMutable(target)) {
            return false;
        }
        List<CollectionViews.View> held = viewsIn(source);
        for (Member member : members) {
            Object next = member.get(source);
            if (!member.isPinned() || !member.model().tryOverwrite(member.get(target), next)) {
                member.set(target, next);
            }
        }
        held.forEach(view -> view.renew(target));
        return true;
    }

    @Override
    void keep(Object object, ObjectSnapshot contents) {
        if (isMutable(object)) {
            @Nullable Object[] values = values(object);
            contents.add(() -> assemble(values, object));
            members.stream()
                    .filter(Member::isPinned)
                    .forEach(member -> contents.keep(member.model(), member.get(object)));
        }
    }
}
