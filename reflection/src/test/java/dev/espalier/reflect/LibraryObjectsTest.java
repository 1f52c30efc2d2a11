package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Shape2D;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedMap;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.mapping.GraphEncoder;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Random;
import kotlin.Pair;
import kotlin.Triple;
import kotlin.Unit;
import kotlin.collections.ArrayDeque;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import kotlin.collections.SetsKt;
import kotlin.random.RandomKt;
import kotlin.ranges.IntRange;
import kotlin.text.Regex;
import org.junit.jupiter.api.Test;

/** Kotlin's and libGDX's everyday classes, through the values that files hold. */
class LibraryObjectsTest {
    record Any(Object value) {}

    static final class Actor {
        Pair<String, Vector2> pair = new Pair<>("a", new Vector2(1, 2));
        ArrayDeque<Vector2> path = new ArrayDeque<>(List.of(new Vector2(3, 4)));
        List<String> empty = CollectionsKt.emptyList();
        kotlin.random.Random dice = RandomKt.Random(7);
        Random gdxDice = new RandomXS128(7);
        Interpolation ease = Interpolation.pow2In;
        Shape2D shape = new Circle(1, 2, 3);
        Animation<String> walk = new Animation<>(0.5f, "a", "b");
        ObjectMap<String, Integer> menu = new OrderedMap<>();
        Array<Vector2> route = new Array<>();
        Array<Vector2> sameRoute = route;
    }

    private static <T> T again(Class<T> type, T object) {
        Registry saving = new Registry();
        Value stored = GraphEncoder.standalone(
                RegistryInternals.entryOf(saving.type(type)).model(), object);
        Value conformed = saving.schema()
                .conform(new Kind.Named(saving.type(type).name()), JsonValueReader.parse(stored.toString()));
        return new Registry().type(type).fromValue(conformed, null);
    }

    @Test
    void typedFieldsKeepTheirClassesAndState() {
        Actor actor = new Actor();
        actor.dice.nextInt();
        actor.gdxDice.nextInt();
        actor.ease = Interpolation.bounceOut;
        actor.shape = new Rectangle(1, 2, 3, 4);
        actor.path.addFirst(new Vector2(5, 6));
        actor.walk = new Animation<>(0.25f, "c", "d");
        List.of("z", "a", "m").forEach(key -> actor.menu.put(key, 1));
        actor.route.add(actor.pair.getSecond());

        Actor loaded = again(Actor.class, actor);

        assertThat(loaded.pair).isEqualTo(actor.pair);
        assertThat(loaded.path).isEqualTo(actor.path);
        assertThat(loaded.dice.nextLong()).isEqualTo(actor.dice.nextLong());
        assertThat(loaded.gdxDice.nextLong()).isEqualTo(actor.gdxDice.nextLong());
        assertThat(loaded.ease.apply(0.3f)).isEqualTo(actor.ease.apply(0.3f));
        assertThat(loaded.shape).isEqualTo(actor.shape);
        assertThat(loaded.walk.getKeyFrame(0.3f)).isEqualTo("d");
        assertThat(loaded.menu.keys().toArray().toString("")).isEqualTo("zam");
        assertThat(loaded.sameRoute).isSameAs(loaded.route);
        assertThat(loaded.route.first()).isSameAs(loaded.pair.getSecond());
    }

    @Test
    void anObjectFieldHoldsThemWithNoRegistration() {
        List<Object> values = List.of(
                new Pair<>(1, "a"),
                new Triple<>(1, 2L, 3f),
                new IntRange(1, 4),
                Unit.INSTANCE,
                MapsKt.emptyMap(),
                SetsKt.setOf(1, 2),
                new Vector2(1, 2),
                Color.RED,
                Array.with("a"),
                IntArray.with(1));

        assertThat(again(Any.class, new Any(values)).value()).isEqualTo(values);
        assertThat(again(Any.class, new Any(new Regex("a+"))).value()).hasToString("a+");
    }

    @Test
    void anEditOfASpritesColourReachesItsVertices() {
        record Look(Sprite sprite) {}
        Look look = new Look(new Sprite());

        new Registry().type(Look.class).write(look, FieldPath.parse("sprite.color.g"), Value.of(0f));

        assertThat(look.sprite().getVertices()[Batch.C1]).isEqualTo(Color.MAGENTA.toFloatBits());
    }
}
