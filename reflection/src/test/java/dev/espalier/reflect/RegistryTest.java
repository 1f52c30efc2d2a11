package dev.espalier.reflect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.Fixtures.Attack;
import dev.espalier.reflect.Fixtures.Everything;
import dev.espalier.reflect.Fixtures.Idle;
import dev.espalier.reflect.Fixtures.Item;
import dev.espalier.reflect.Fixtures.Link;
import dev.espalier.reflect.Fixtures.Mood;
import dev.espalier.reflect.Fixtures.Node;
import dev.espalier.reflect.Fixtures.Order;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegistryTest {
    private final Registry registry = new Registry();

    @StoredName("game.Lamp")
    @FormerNames("game.Torch")
    @Version(2)
    @Tooltip("Gives light")
    record Annotated(
            @Range(min = 0, max = 2.5) @Step(0.5) @Tooltip("How bright")
            float power,

            @Color @StoredName("tint") @FormerNames("colour")
            int argb,

            @Angle(Angle.Unit.RADIANS) @ReadOnly float turn,
            @AssetPath @Hidden String image,
            @Opaque Item secret) {
        @EditorAction
        void flash() {}
    }

    record Plain(float power, int argb, float turn, String image, Item secret) {
        void flash() {}
    }

    @Test
    void theBuilderSaysWhatAnnotationsSay() {
        Registry other = new Registry();
        other.configure(Plain.class)
                .storedName("game.Lamp")
                .formerNames("game.Torch")
                .version(2)
                .tooltip("Gives light")
                .field("power", field -> field.range(0, 2.5).step(0.5).tooltip("How bright"))
                .field("argb", field -> field.color().storedName("tint").formerNames("colour"))
                .field("turn", field -> field.angle(Angle.Unit.RADIANS).readOnly())
                .field("image", field -> field.assetPath().hidden())
                .field("secret", FieldConfig::opaque)
                .action("flash");
        TypeDef def = registry.type(Annotated.class).def();

        assertThat(other.schema().toValue())
                .hasToString(registry.schema().toValue().toString());
        assertThat(def.version()).isEqualTo(2);
        assertThat(def.field("power").max()).hasValue(2.5);
        assertThat(def.field("tint").isColor()).isTrue();
        assertThat(def.field("turn").angleUnit()).isEqualTo(Angle.Unit.RADIANS);
        assertThat(def.field("secret").kind()).isInstanceOf(Kind.Opaque.class);
    }

    @Test
    void typesAreFoundByFullFormerOrUniqueShortNameAndByHash() {
        TypeInfo<Annotated> lamp = registry.type(Annotated.class);
        registry.type(Everything.class);

        assertThat(Stream.of("game.Lamp", "game.Torch", "Lamp").<Object>map(registry::find))
                .containsOnly(lamp);
        assertThat(registry.find(lamp.nameHash())).isSameAs(lamp);
        assertThat(registry.find("Item").name()).isEqualTo("dev.espalier.reflect.Fixtures.Item");
        registry.configure(Plain.class).storedName("other.Lamp");
        assertThat(registry.find("Lamp")).isNull();
    }

    @Test
    void aNameLoadsAClassOnlyFromAnAllowedPackage() {
        String name = Item.class.getCanonicalName();
        assertThat(registry.find(name)).isNull();

        registry.allowPackage("dev.espalier.reflect");

        assertThat(registry.find(name).javaType()).isEqualTo(Item.class);
        assertThat(registry.find("Ref").javaType()).isEqualTo(Ref.class);
        assertThat(registry.find("java.util.Random")).isNull();
    }

    @Test
    void theSchemaIsOneInstanceUntilItChangesAndIgnoresTheOrderOfRegistration() {
        Registry reversed = new Registry();
        List.of(Everything.class, Node.class, Order.class).forEach(registry::type);
        List.of(Order.class, Node.class, Everything.class).forEach(reversed::type);
        Schema schema = registry.schema();

        registry.type(Item.class);
        assertThat(registry.schema()).isSameAs(schema);
        assertThat(reversed.schema().toValue()).hasToString(schema.toValue().toString());
        assertThat(Schema.fromValue(JsonValueReader.parse(schema.toValue().toString())))
                .isEqualTo(schema);
        registry.type(String.class);
        assertThat(registry.schema().find("String")).isNotNull();
    }

    static final class Unstable {
        UUID id = UUID.randomUUID();
        boolean coin = new Random().nextBoolean();
        long born = System.currentTimeMillis();
        Link link = new Link(Ref.at(1), new Object());
        int[] large = new int[100_000];
        int steady = 7;
    }

    @Test
    void defaultsThatDifferBetweenRunsStayOutOfTheSchema() {
        TypeDef def = registry.type(Unstable.class).def();

        assertThat(Stream.of("id", "born", "large").map(name -> def.field(name).declaredDefault()))
                .containsOnlyNulls();
        assertThat(def.field("link").declaredDefault())
                .isEqualTo(JsonValueReader.parse("{\"to\": null, \"handle\": {\"$type\": \"java.lang.Object\"}}"));
        assertThat(def.field("steady").declaredDefault()).isEqualTo(Value.of(7));
        assertThat(def.field("coin").declaredDefault()).isNull();
    }

    static final class Counted {
        static final AtomicInteger MADE = new AtomicInteger();

        int id = MADE.incrementAndGet();
    }

    @Test
    void aTypeThatDrawsNoRandomNumbersIsMadeOnlyTwice() {
        assertThat(registry.type(Counted.class).def().field("id").declaredDefault())
                .isNull();
        assertThat(Counted.MADE).hasValue(2);
    }

    @Test
    void aDefaultComesFromTheSupplierTheConstructorOrZeros() {
        record Positive(int count) {
            Positive {
                if (count < 1) {
                    throw new IllegalArgumentException("too few");
                }
            }
        }
        TypeInfo<Positive> positive = registry.type(Positive.class);

        assertThat(registry.type(Everything.class).newDefault().letter).isEqualTo('a');
        assertThat(registry.type(Link.class).newDefault().to).isNull();
        assertThat(registry.type(Attack.class).newDefault()).isEqualTo(new Attack(null, List.of()));
        assertThat(positive.def().shortName()).isEqualTo("Positive");
        assertThatThrownBy(positive::newDefault).hasMessageContaining("too few").hasMessageContaining("configure one");

        registry.configure(Positive.class).defaultValue(() -> new Positive(3));

        assertThat(positive.fromValue(JsonValueReader.parse("{}"), null))
                .isEqualTo(positive.newDefault())
                .isEqualTo(new Positive(3));
        assertThat(positive.def().field("count").declaredDefault()).isEqualTo(Value.of(3));
    }

    @Test
    void boxesEnumsAndOpaqueClassesAreTypesToo() {
        Runnable lambda = () -> {};

        assertThat(registry.type(int.class)).isSameAs(registry.type(Integer.class));
        assertThat(registry.type(Integer.class).def().kind()).isEqualTo(Kind.Scalar.INT);
        assertThat(registry.type(Integer.class).newDefault()).isZero();
        assertThat(registry.type(((Object) Mood.ANGRY).getClass()).javaType()).isEqualTo(Mood.class);
        assertThat(registry.type(Mood.class).toValue(Mood.ANGRY)).isEqualTo(Value.of("ANGRY"));
        assertThat(registry.type(lambda.getClass()).def().kind()).isInstanceOf(Kind.Opaque.class);
        assertThat(registry.type(Duration.class).toValue(Duration.ZERO)).isEqualTo(Value.of("PT0S"));
    }

    static final class Cached {
        transient int cache;
    }

    @Test
    void onlyATypeWithNoStateAtAllIsATag() {
        assertThat(registry.type(Idle.class).isTag()).isTrue();
        assertThat(registry.type(Cached.class).isTag()).isFalse();
        assertThat(registry.type(Mood.class).isTag()).isFalse();
    }

    static class Box<T> {
        T content;
    }

    static final class Crate extends Box<Item> {
        Box<Ref> label;
        Growing<String> growing;
    }

    record Growing<T>(T value, Growing<List<T>> more) {}

    @Test
    void typeArgumentsAreResolved() {
        TypeInfo<Crate> type = registry.type(Crate.class);
        Crate crate = type.fromValue(
                JsonValueReader.parse("{\"content\": {\"count\": 2}, \"label\": {\"content\": \"3v1\"}}"), null);

        assertThat(crate.content).isEqualTo(new Item("", 2));
        assertThat(crate.label.content).isEqualTo(Ref.at(3));
        assertThat(registry.schema().find("BoxOfRef").field("content").kind()).isEqualTo(Kind.Scalar.ENTITY);
    }

    static final class Texture {
        byte[] pixels = new byte[4];
    }

    record Skin(Texture texture, Duration fade) {}

    @Test
    void assetsAndCodecsCanBeAddedAfterTheirUsersAreKnown() {
        TypeInfo<Skin> type = registry.type(Skin.class);
        Skin skin = new Skin(new Texture(), Duration.ofSeconds(2));
        registry.addAsset(Texture.class, "spring", skin.texture());
        registry.configure(Duration.class).version(3).textCodec(Duration::toString, Duration::parse);
        assertThat(registry.schema().find("Texture").constants()).containsExactly("spring");
        registry.addAsset(Texture.class, "autumn", new Texture());

        Value value = type.toValue(skin);

        assertThat(value)
                .isEqualTo(JsonValueReader.parse("{\"texture\": {\"$asset\": \"spring\"}, \"fade\": \"PT2S\"}"));
        assertThat(type.fromValue(value, null)).isEqualTo(skin).isEqualTo(type.copy(skin));
        assertThat(registry.schema().find("Texture").constants()).containsExactly("autumn", "spring");
        assertThat(registry.schema().find("Duration").version()).isEqualTo(3);
        assertThatThrownBy(() -> type.write(skin, FieldPath.parse("texture"), Value.of("winter")))
                .hasMessageContaining("(autumn, spring)");
        assertThatThrownBy(() -> type.write(skin, FieldPath.parse("fade"), Value.of("soon")))
                .hasMessageStartingWith("fade: Duration refused");
    }

    record Backwards(Item item, @Range(min = 2, max = 1) int count) {}

    @Test
    void faultyConfigurationIsRefusedAndRegistersNothing() {
        assertThatThrownBy(() -> registry.type(Backwards.class))
                .hasMessageContaining("Backwards.count")
                .hasMessageContaining("is empty");
        assertThat(registry.schema().types()).isEmpty();
        assertThatThrownBy(() -> registry.configure(Item.class).field("weight", FieldConfig::hidden))
                .hasMessageContaining("no stored field weight");

        registry.type(Annotated.class);
        assertThatThrownBy(() -> registry.configure(Annotated.class).storedName("Late"))
                .hasMessageContaining("already in use");
        registry.configure(Plain.class).storedName("game.Lamp");
        assertThatThrownBy(() -> registry.type(Plain.class)).hasMessageContaining("two types are named game.Lamp");
        assertThat(registry.find("Lamp").javaType()).isEqualTo(Annotated.class);
    }

    enum Pace {
        SLOW;

        Pace() {
            STARTED.complete(null);
            RELEASED.join();
        }
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Paced {
        Pace value();
    }

    /** Reading its field's annotation initialises the enum. */
    static final class Slow {
        @Paced(Pace.SLOW)
        int field;
    }

    private static final CompletableFuture<Void> STARTED = new CompletableFuture<>();
    private static final CompletableFuture<Void> RELEASED = new CompletableFuture<>();

    @Test
    void aKnownTypeIsServedWhileAnotherThreadReflects() throws Exception {
        TypeInfo<Item> items = registry.type(Item.class);
        CompletableFuture<?> slow =
                CompletableFuture.supplyAsync(() -> registry.type(Slow.class), task -> new Thread(task).start());
        try {
            STARTED.get(30, TimeUnit.SECONDS);
            assertThat(CompletableFuture.supplyAsync(
                                    () -> registry.type(Item.class).def())
                            .get(30, TimeUnit.SECONDS))
                    .isSameAs(items.def());
        } finally {
            RELEASED.complete(null);
        }
        assertThat(slow.get(30, TimeUnit.SECONDS)).isSameAs(registry.type(Slow.class));
    }
}
