package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.math.Polygon;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.ObjectPathAccess;
import dev.espalier.reflect.internal.mapping.ObjectSnapshot;
import dev.espalier.reflect.internal.mapping.OpaquePreview;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import kotlin.Pair;
import kotlin.Unit;
import kotlin.collections.CollectionsKt;
import kotlin.collections.IndexedValue;
import org.junit.jupiter.api.Test;

class MessyComponentsTest {
    private static final AtomicInteger GAME_CODE_RUNS = new AtomicInteger();

    private final Registry registry = new Registry();

    private static Value json(String singleQuoted) {
        return JsonValueReader.parse(singleQuoted.replace('\'', '"'));
    }

    private static <T> T write(TypeInfo<T> type, T object, String path, String value) {
        return type.write(object, FieldPath.parse(path), json(value));
    }

    static final class Body {
        final Vector2 position = new Vector2(1, 2);
        Vector3 scale = new Vector3(1, 1, 1);
        final Rectangle bounds = new Rectangle(0, 0, 8, 8);
        final Color tint = Color.WHITE;
        final Array<Vector2> path = new Array<>(false, 4, Vector2[]::new);
        final IntArray frames = IntArray.with(1, 2);
        final IntMap<Ref> slots = new IntMap<>();
        ObjectMap<String, Vector2> anchors = new ObjectMap<>();
        final Array<TextureAtlas> regions = new Array<>();
        Texture texture;
        Runnable onHit = () -> {};
    }

    @Test
    void libGdxTypesAreDescribedAsPlainData() {
        var def = registry.type(Body.class).def();

        assertThat(def.fields().stream().map(field -> field.kind().toString().replace("com.badlogic.gdx.", "")))
                .containsExactly(
                        "math.Vector2",
                        "math.Vector3",
                        "math.Rectangle",
                        "graphics.Color",
                        "list<math.Vector2>",
                        "list<int>",
                        "map<int,entity>",
                        "map<string,math.Vector2>",
                        "list<opaque<graphics.g2d.TextureAtlas>>",
                        "graphics.Texture",
                        "java.lang.Runnable");
        assertThat(def.field("tint").isColor()).isTrue();
        assertThat(def.field("bounds").declaredDefault())
                .isEqualTo(json("{'x': 0.0, 'y': 0.0, 'width': 8.0, 'height': 8.0}"));
    }

    static final class Containers {
        Array<String> a = new SnapshotArray<>();
        FloatArray b;
        LongArray c;
        ShortArray d;
        ByteArray e;
        CharArray f;
        BooleanArray g;
        ObjectSet<String> h;
        OrderedSet<String> i;
        IntSet j;
        OrderedMap<String, String> k;
        ArrayMap<String, String> l;
        ObjectIntMap<String> m;
        ObjectLongMap<String> n;
        ObjectFloatMap<String> o;
        IntIntMap p;
        IntFloatMap q;
        LongMap<String> r;
        ObjectMap<Integer, String> s;
    }

    @Test
    void everyLibGdxCollectionSurvivesAValueAndACopy() {
        TypeInfo<Containers> type = registry.type(Containers.class);
        Value value = json(
                "{'a': ['x', null], 'b': [1.5], 'c': [7], 'd': [7], 'e': [7], 'f': ['z'], 'g': [true], 'h': ['a', 'b'],"
                        + " 'i': ['z', 'a', 'm'], 'j': [-1, 0, 5], 'k': {'z': '1', 'a': '2', 'm': null}, 'l': {'z': '1', 'a': '2'},"
                        + " 'm': {'a': 0}, 'n': {'a': 1}, 'o': {'a': 1.5}, 'p': [[0, 1], [2, 0]], 'q': [[0, 1.5]], 'r': [[0, 'a'], [9, 'b']],"
                        + " 's': [[0, 'a']]}");

        Containers built = type.fromValue(value, null);

        assertThat(type.toValue(type.copy(built))).hasToString(value.toString());
        assertThat(built.a).isInstanceOf(SnapshotArray.class);
        assertThat(built.p.get(0, -1)).isOne();
    }

    static class Route<T> extends Array<T> {}

    static final class Patrol extends Route<Vector2> {}

    static final class Looping extends Array<Vector2> {
        boolean loops;
    }

    static final class Branches extends Array<Branches> {}

    static final class Walker {
        final Queue<String> moves = new Queue<>(3);
        LongQueue stamps = new LongQueue();
        IdentityMap<Vector2, Integer> visits = new IdentityMap<>();
        Patrol patrol = new Patrol();
        Array<Vector2> plain = new Patrol();
        Looping looping = new Looping();
        Branches branches = new Branches();
    }

    @Test
    void aQueueIsReadFromItsHeadAndAnIdentityMapKeepsEqualKeysApart() {
        TypeInfo<Walker> type = registry.type(Walker.class);
        Walker walker = new Walker();
        walker.moves.addLast("b");
        walker.moves.addFirst("a");
        walker.stamps.addFirst(7);
        Vector2 first = new Vector2();
        walker.visits.put(first, 1);
        walker.visits.put(new Vector2(), 2);

        assertThat(type.read(walker, FieldPath.parse("moves"))).isEqualTo(json("['a', 'b']"));
        assertThat(type.read(walker, FieldPath.parse("visits")).asList()).hasSize(2);
        write(type, walker, "moves[0]", "'z'");
        write(type, walker, "stamps", "[7, 8]");

        assertThat(walker.moves).containsExactly("z", "b");
        assertThat(walker.stamps.last()).isEqualTo(8);
        assertThat(type.copy(walker).visits.values().toArray()).containsExactlyInAnyOrder(1, 2);
        assertThat(walker.visits.get(first)).isOne();
    }

    @Test
    void aGamesSubclassOfACollectionIsOneOrElseAnObjectWithItems() {
        TypeInfo<Walker> type = registry.type(Walker.class);
        Walker walker = write(type, write(type, new Walker(), "patrol", "[{'x': 3}]"), "plain", "[{'y': 4}]");
        Walker copy = type.copy(walker);

        assertThat(copy.patrol).containsExactly(new Vector2(3, 0));
        assertThat(copy.plain).isInstanceOf(Patrol.class).containsExactly(new Vector2(0, 4));
        assertThat(List.of("looping", "branches"))
                .allMatch(it ->
                        type.read(copy, FieldPath.parse(it + ".items")).asList().isEmpty());
        assertThat(copy.looping).isNotSameAs(walker.looping);
    }

    @Test
    void collectionsAreEditedAndRelinkedWithoutUpsettingTheGamesIterators() {
        TypeInfo<Body> type = registry.type(Body.class);
        Body body = new Body();
        body.path.add(new Vector2(), new Vector2(5, 5));
        body.slots.put(0, Ref.at(1));
        Iterator<Vector2> walking = body.path.iterator();
        walking.next();

        write(type, body, "path[1].x", "6");
        write(type, body, "frames[0]", "9");
        write(type, body, "anchors.hand", "{'x': 3}");
        Body copy = type.copy(body, handle -> Ref.at(2).bits());

        assertThat(walking.next()).isEqualTo(new Vector2(6, 5));
        assertThat(copy.frames.toArray()).containsExactly(9, 2);
        assertThat(copy.anchors.get("hand")).isEqualTo(new Vector2(3, 0)).isNotSameAs(body.anchors.get("hand"));
        assertThat(copy.slots.get(0)).isEqualTo(Ref.at(2));
        assertThat(copy.path.items[1]).isEqualTo(new Vector2(6, 5));
        assertThat(copy.path.ordered).isFalse();
        assertThatThrownBy(() -> write(type, body, "frames", "[1, null]")).isInstanceOf(ValueException.class);
        assertThat(body.frames.toArray()).containsExactly(9, 2);
    }

    @Test
    void aFinalFieldIsEditedInPlaceAndCanBePutBack() {
        TypeInfo<Body> type = registry.type(Body.class);
        Body body = new Body();
        TextureAtlas second = new TextureAtlas();
        body.regions.add(new TextureAtlas(), second);
        Value before = type.toValue(body);
        List<Object> held =
                Arrays.asList(type.get(body, "position"), type.get(body, "frames"), type.get(body, "regions"));
        List<ObjectSnapshot> undo = new ArrayList<>();
        Map<String, Value> edits = Map.of(
                "position",
                json("{'x': 7, 'y': 8}"),
                "frames",
                json("[4]"),
                "regions",
                Value.items(List.of(type.read(body, FieldPath.parse("regions[1]")))));

        edits.forEach((name, value) -> {
            undo.add(ObjectPathAccess.remember(RegistryInternals.entryOf(type).model(), body, FieldPath.parse(name)));
            type.write(body, FieldPath.parse(name), value);
        });

        assertThat(held).containsExactly(new Vector2(7, 8), IntArray.with(4), Array.with(second));
        undo.forEach(ObjectSnapshot::restore);
        assertThat(type.toValue(body)).isEqualTo(before);
    }

    @Test
    void anEditedPolygonPlacesItsVerticesAnew() {
        record Hull(Polygon shape) {}
        TypeInfo<Hull> type = registry.type(Hull.class);
        Hull hull = new Hull(new Polygon(new float[] {0, 0, 1, 0, 1, 1}));

        assertThat(hull.shape().getTransformedVertices()[0]).isZero();
        assertThat(write(type, hull, "shape.x", "5").shape().getTransformedVertices()[0])
                .isEqualTo(5);
        assertThat(write(type, hull, "shape.localVertices[0]", "2").shape().getTransformedVertices()[0])
                .isEqualTo(7);
    }

    @Test
    void aLibrarysConstantIsReplacedRatherThanChanged() {
        TypeInfo<Body> type = registry.type(Body.class);

        assertThat(type.get(write(type, new Body(), "tint.r", "0"), "tint")).isEqualTo(Color.CYAN);
        assertThat(type.get(write(type, new Body(), "tint", "{'r': 1, 'a': 1}"), "tint"))
                .isEqualTo(Color.RED);
        assertThat(Color.WHITE.toString()).isEqualTo("ffffffff");
    }

    static final class Rigid {
        long address = 1;

        native float mass();

        @Override
        public String toString() {
            GAME_CODE_RUNS.incrementAndGet();
            return "mass " + mass();
        }
    }

    @Test
    void anObjectWithNativeCodeIsNeverAsked() {
        record Physics(Rigid body, Object any, Thread closed, int kept) {}
        int runs = GAME_CODE_RUNS.get();

        Value.Struct value = registry.type(Physics.class)
                .toValue(new Physics(new Rigid(), List.of(new Rigid()), Thread.currentThread(), 3))
                .asStruct();

        assertThat(List.of("body", "any.value[0]", "closed"))
                .allMatch(path -> ValueTrees.isOpaque(FieldPath.parse(path).get(value)));
        assertThat(value.get("kept")).isEqualTo(Value.of(3));
        assertThat(GAME_CODE_RUNS).hasValue(runs);
    }

    @Test
    void compiledKotlinDataClassesAndObjectsWork() {
        record Kotlin(Pair<String, Vector2> pair, IndexedValue<String> indexed, List<String> empty, Unit unit) {}
        TypeInfo<Kotlin> type = registry.type(Kotlin.class);
        Kotlin original = new Kotlin(
                new Pair<>("a", new Vector2()), new IndexedValue<>(1, "b"), CollectionsKt.emptyList(), Unit.INSTANCE);

        Kotlin edited = write(type, type.fromValue(type.toValue(original), null), "indexed.index", "2");
        edited = write(type, type.copy(edited), "pair.second.x", "4");

        assertThat(edited)
                .isEqualTo(new Kotlin(
                        new Pair<>("a", new Vector2(4, 0)), new IndexedValue<>(2, "b"), List.of(), Unit.INSTANCE));
    }

    enum Skin {
        RED;

        static {
            GAME_CODE_RUNS.incrementAndGet();
        }
    }

    record Actor(int id) {}

    static class Base {
        int hp = 1;
    }

    @SuppressWarnings("HidingField")
    static final class Foreign extends Base {
        int hp = 50;
        Skin skin;
        final Vector2 position = new Vector2(1, 1);
        float[] heights = new float[1_000_000];
        Actor leader = new Actor(3);
        int targetId = -1;
        int[] friendIds = {4};
        IntArray enemyIds = IntArray.with(5);

        Foreign() {
            GAME_CODE_RUNS.incrementAndGet();
        }
    }

    private TypeInfo<Foreign> foreignType() {
        RegistryInternals.adapt(registry, new ForeignEntities() {
            @Override
            public Class<?> entityClass() {
                return Actor.class;
            }

            @Override
            public boolean holdsIds(Field field) {
                return field.getName().contains("Id");
            }

            @Override
            public long handleOf(Object entity) {
                return HandleBits.parse((entity instanceof Actor actor ? actor.id() : entity) + "v1");
            }

            @Override
            public Object entityOf(long handle) {
                return new Actor(HandleBits.index(handle));
            }
        });
        return registry.type(Foreign.class);
    }

    @Test
    void describingAForeignTypeRunsNoneOfItsCodeAndLeavesDefaultsToItsConstructor() {
        int runs = GAME_CODE_RUNS.get();
        TypeInfo<Foreign> type = foreignType();
        Kind kind = new Kind.Named(type.name());

        Value added = registry.schema().conform(kind, registry.schema().defaultOf(kind));

        assertThat(GAME_CODE_RUNS).hasValue(runs);
        assertThat(type.fromValue(added, null).hp).isEqualTo(50);
    }

    @Test
    void aForeignComponentKeepsItsObjectsAndItsHugeArrayThroughAWholeWrite() {
        TypeInfo<Foreign> type = foreignType();
        Foreign foreign = new Foreign();
        List<Object> held = List.of(type.get(foreign, "position"), foreign.heights);
        int runs = GAME_CODE_RUNS.get();
        Value.Struct value = type.toValue(foreign).asStruct();

        Foreign written = type.write(
                foreign,
                FieldPath.root(),
                value.with("position", json("{'x': 2, 'y': 3}")).with("targetId", new Value.Ref("7v1")));

        assertThat(value.get("heights").toString()).contains("$opaque", "1,000,000 items");
        assertThat(value.get("Base_hp")).isEqualTo(Value.of(1));
        assertThat(written).isSameAs(foreign);
        assertThat(held.get(0)).isEqualTo(new Vector2(2, 3));
        assertThat(held.get(1)).isSameAs(foreign.heights);
        assertThat(foreign.targetId).isEqualTo(7);
        assertThat(type.read(foreign, FieldPath.parse("heights[999999]")).asFloat())
                .isZero();
        assertThat(GAME_CODE_RUNS).hasValue(runs);
    }

    abstract static class Buff {
        float left = 3;
    }

    static final class Poison extends Buff {
        String by = "rat";

        native void bite();
    }

    static final class Buffs {
        Array<Buff> active = Array.with(new Poison(), new Poison());
    }

    @Test
    void aForeignOpaqueObjectShowsItsPlainFieldsAndIsStillFoundOnceTheyChange() {
        var unused = foreignType();
        TypeInfo<Buffs> type = registry.type(Buffs.class);
        Buffs buffs = new Buffs();
        Buff second = buffs.active.get(1);

        Value shown = ObjectEncoder.withPreviews()
                .encode(RegistryInternals.entryOf(type).model(), buffs)
                .asStruct()
                .get("active")
                .asList()
                .get(1);
        second.left = 2;
        type.write(buffs, FieldPath.parse("active"), Value.items(List.of(shown)));

        assertThat(OpaquePreview.caption(shown.asStruct().get(ValueTrees.OPAQUE).asText()))
                .isEqualTo("Poison {by=rat, left=3.0}");
        assertThat(buffs.active).containsExactly(second);
    }

    static final class Frames {
        Array<TextureAtlas> regions = Array.with(new TextureAtlas());
    }

    @Test
    void aWriteOfAnotherComponentsOpaqueItemsIsRefusedAndLeavesNoNull() {
        TypeInfo<Frames> type = registry.type(Frames.class);
        Frames longer = new Frames();
        longer.regions.add(new TextureAtlas());
        Frames frames = new Frames();
        TextureAtlas own = frames.regions.first();

        assertThatThrownBy(() -> type.write(frames, FieldPath.root(), type.toValue(longer)))
                .hasMessageContainingAll("regions[1]", "TextureAtlas", "text cannot bring along");
        assertThat(frames.regions).containsExactly(own);
    }

    @Test
    void foreignReferencesAreRelinked() {
        Foreign copy = foreignType()
                .copy(
                        new Foreign(),
                        handle -> HandleBits.index(handle) == 5 ? HandleBits.NONE : HandleBits.parse("9v1"));

        assertThat(copy.leader).isEqualTo(new Actor(9));
        assertThat(copy.targetId).isEqualTo(-1);
        assertThat(copy.friendIds).containsExactly(9);
        assertThat(copy.enemyIds.toArray()).containsExactly(-1);
    }

    @Test
    void aBoxedItemMayBeNullAndAPrimitiveOneMayNot() {
        @SuppressWarnings("ArrayRecordComponent")
        record Scores(List<Integer> boxes, Map<String, List<Float>> nested, int[] bare) {}
        Kind kind = new Kind.Named(registry.type(Scores.class).name());
        Value value = json("{'boxes': [1, null], 'nested': {'a': [null]}, 'bare': [1]}");

        assertThat(registry.schema().conform(kind, value)).isEqualTo(value);
        assertThatThrownBy(() -> registry.schema().conform(kind, json("{'bare': [null]}")))
                .hasMessageContaining("bare[0]");
    }

    @Test
    void aChainOfRecordsIsCopiedHoweverLong() {
        record Chain(Ref to, List<Chain> next) {}
        Chain chain = new Chain(Ref.at(1), List.of());
        for (int i = 0; i < 12_000; i++) {
            chain = new Chain(Ref.at(1), List.of(chain));
        }

        int relinked = 0;
        Chain copy = registry.type(Chain.class).copy(chain, handle -> Ref.at(2).bits());
        for (List<Chain> at = List.of(copy); !at.isEmpty(); at = at.get(0).next()) {
            relinked += at.get(0).to().equals(Ref.at(2)) ? 1 : 0;
        }

        assertThat(relinked).isEqualTo(12_001);
    }
}
