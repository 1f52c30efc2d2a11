package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.library.art.KeptObjects;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Converts objects to the values that are stored, from which a {@link ObjectDecoder} builds the same objects again. An
 * object that is shared, or nested too deeply, is written once into a table and referred to by name. What cannot be
 * saved becomes a placeholder, called a hole.
 */
public final class GraphEncoder extends ObjectEncoder {
    /** How many levels of JSON an object may lie below its component or its table entry. */
    private static final int MAX_LEVELS = 200;

    /** The maximum JSON levels that one object needs, which a map of pairs reaches. */
    private static final int LEVELS_OF_OBJECT = 2;

    private static final String RECORD_NEEDS_OPAQUE_FIELD =
            "part of a record whose constructor cannot do without its @Opaque field";

    /** Where the shared objects go. */
    public interface Table {
        /** Reserves an entry for an object and returns a reference to it. {@code value} supplies the entry later. */
        Value add(Object object, Consumer<Consumer<Value>> value);
    }

    private final ObjectGraph graph;
    private final Table table;
    private final IdentityHashMap<Object, Value> references = new IdentityHashMap<>();
    private final Deque<Runnable> unwritten = new ArrayDeque<>();
    private final Set<TypeModel> checkedRecords = new HashSet<>();
    private int levels;
    private boolean holes;
    private boolean lenient;
    private @Nullable KeptObjects kept;

    public GraphEncoder(ObjectGraph graph, Table table) {
        this.graph = graph;
        this.table = table;
    }

    /** An encoder for one archive, whose holes say where the game keeps their objects. */
    public static GraphEncoder forArchive(ObjectGraph graph, Table table) {
        GraphEncoder encoder = new GraphEncoder(graph, table);
        encoder.kept = new KeptObjects();
        return encoder;
    }

    /** An encoder for recordings, which never fails. What cannot be saved gets its display value or a marker. */
    public static GraphEncoder lenient(ObjectGraph graph, Table table) {
        GraphEncoder encoder = new GraphEncoder(graph, table);
        encoder.lenient = true;
        return encoder;
    }

    /** A self-contained value: its shared objects are under {@code $objects}, and the root's own name is empty. */
    public static Value standalone(TypeModel model, Object root) {
        ObjectGraph graph = new ObjectGraph(object -> object == root);
        graph.addRoot(model, root);
        Map<String, Value> entries = new LinkedHashMap<>();
        Value value = new GraphEncoder(graph, (object, entry) -> {
                    String name = object == root ? "" : Integer.toString(entries.size() + 1);
                    if (object != root) {
                        entries.put(name, Value.ofNull());
                        entry.accept(written -> entries.put(name, written));
                    }
                    return Value.struct().put(ValueTrees.SHARED, name).build();
                })
                .root(model, root);
        if (!(value instanceof Value.Struct struct) || (entries.isEmpty() && !graph.isShared(root))) {
            return entries.isEmpty() ? value : new ObjectEncoder().encode(model, root);
        }
        Value.Struct.Builder all = Value.struct();
        entries.forEach(all::put);
        return struct.with(ValueTrees.OBJECTS, all.build());
    }

    /** A whole component, which is written in place even if others hold it. */
    public Value root(TypeModel model, Object root) {
        Value value = model.describes(root)
                ? contents(model, root)
                : model.caseOf(root).tag(contents(model.modelOf(root), root));
        writeEntries();
        return value;
    }

    /** One field of a component. */
    public Value field(StructModel owner, int position, Object component) {
        Value value = cannotBeLoaded(owner, component)
                ? hole(RECORD_NEEDS_OPAQUE_FIELD)
                : member(owner, position, owner.members().get(position).get(component));
        writeEntries();
        return value;
    }

    /** The reference to an object that {@link ObjectGraph#addShared} was given. */
    public Value shared(TypeModel model, Object object) {
        Value value = reference(model, object, null);
        writeEntries();
        return value;
    }

    /** Whether any value so far has a hole. */
    public boolean hasHoles() {
        return holes;
    }

    private void writeEntries() {
        while (!unwritten.isEmpty()) {
            unwritten.remove().run();
        }
    }

    @Override
    boolean isExact() {
        return true;
    }

    @Override
    public Value encode(TypeModel model, @Nullable Object object) {
        return encode(model, object, null);
    }

    @Override
    Value member(StructModel owner, int position, @Nullable Object object) {
        TypeModel model = owner.members().get(position).model();

        return encode(model, object, model.isEditedInPlace() ? owner.defaultCollection(position) : null);
    }

    private Value encode(TypeModel model, @Nullable Object object, @Nullable Object like) {
        if (object == null) {
            return Value.ofNull();
        }
        if (model instanceof ScalarModel && model.describes(object) && !HeapBudget.isActive()) {
            return model.encode(object, this);
        }
        if (!model.describes(object)) {
            return named(model.caseOf(object), object, like);
        }
        return !model.nests() || graph.isShared(object) || model.impliesClassOf(object, like)
                ? place(model, object, like)
                : named(model.caseOf(object), object, like);
    }

    private Value named(SubtypeResolver.Case actual, Object object, @Nullable Object like) {
        if (actual.model() instanceof StructModel struct && levels < MAX_LEVELS && !graph.isShared(object)) {
            return contents(struct, object, Value.of(actual.name()));
        }
        int added = actual.model() instanceof StructModel ? 0 : 1;
        levels += added;
        Value value = place(actual.model(), object, like);
        levels -= added;
        return actual.tag(value);
    }

    private Value place(TypeModel model, Object object, @Nullable Object like) {
        if (graph.isShared(object) || (levels >= MAX_LEVELS && model.nests())) {
            return reference(model, object, like);
        }
        return model.isEditedInPlace() && !lenient && !ContainerFactory.canRebuild(object, like)
                ? unmakeable(object)
                : contents(model, object);
    }

    private Value reference(TypeModel model, Object object, @Nullable Object like) {
        Value reference = references.get(object);
        if (reference == null) {
            reference = table.add(object, store -> unwritten.add(() -> store.accept(entry(model, object, like))));
            references.put(object, reference);
        }
        return reference;
    }

    private Value entry(TypeModel model, Object object, @Nullable Object like) {
        if (model.isEditedInPlace() && !lenient && !ContainerFactory.canRebuild(object, like)) {
            return unmakeable(object);
        }
        SubtypeResolver.Case own = graph.hasMixedTypes(object)
                ? model.subtypes().erased(object)
                : model.subtypes().of(object);
        return own.tag(contents(own.model(), object));
    }

    private Value contents(TypeModel model, Object object) {
        return contents(model, object, null);
    }

    /** @param name what the {@code $type} of a struct says, if it needs one */
    private Value contents(TypeModel model, Object object, @Nullable Value name) {
        charge(model, object);
        levels += LEVELS_OF_OBJECT;
        try {
            if (model instanceof StructModel struct) {
                if (!lenient && !model.isForeign() && struct.isAmbiguousConstant(object)) {
                    return hole("one of several constants of " + model.type().getSimpleName()
                            + " that no field tells apart");
                }
                return cannotBeLoaded(struct, object)
                        ? hole(RECORD_NEEDS_OPAQUE_FIELD)
                        : struct.encode(object, this, name);
            }
            return model.encode(object, this);
        } catch (RuntimeException | LinkageError | AssertionError e) {
            return hole("unreadable (" + Objects.requireNonNullElse(e.getMessage(), e) + ")");
        } finally {
            levels -= LEVELS_OF_OBJECT;
        }
    }

    @Override
    Value opaque(TypeModel model, Object object) {
        if (lenient || (model instanceof OpaqueModel opaque && opaque.isDeclared())) {
            return super.opaque(model, object);
        }
        if (!model.isForeign()) {
            String article = model instanceof AssetModel || model instanceof ArtModel ? "an unnamed " : "a ";
            return hole(
                    object.getClass().isHidden()
                            ? "a lambda"
                            : article + object.getClass().getTypeName());
        }
        // Another engine's snapshot keeps the text by which its game finds the object again.
        Value.Struct hole = super.opaque(model, object).asStruct().with(ValueTrees.HOLE, Value.of(true));
        String place = kept == null ? null : kept.nameOf(object);
        return place == null ? hole : hole.with(ValueTrees.KEPT_AT, Value.of(place));
    }

    @Override
    Value missing(String text) {
        return lenient ? marker(text) : hole(text);
    }

    /** One instance of each such record is tried. */
    private boolean cannotBeLoaded(StructModel model, Object object) {
        return !lenient && model.leavesOutParts() && checkedRecords.add(model) && !model.canBeMadeWithoutThem(object);
    }

    private Value unmakeable(Object collection) {
        return hole(ContainerFactory.describeSetting(collection));
    }

    private Value hole(String text) {
        holes = true;
        return marker(text).asStruct().with(ValueTrees.HOLE, Value.of(true));
    }
}
