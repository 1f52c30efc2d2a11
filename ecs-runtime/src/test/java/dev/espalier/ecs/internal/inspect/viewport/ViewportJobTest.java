package dev.espalier.ecs.internal.inspect.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportFrameCall;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewportJobTest {
    record Position(float x, float y) {}

    record Vec(double x, long y) {}

    record Body(Vec center, int mass) {}

    private final World world = new World();
    private final WorldAccess access = WorldInternals.inside(world);
    private int steps;

    /** Runs a job whose every deadline has passed already, with the game's turn between the steps. */
    private RpcReply run(PositionFields position, Runnable game) {
        ViewportJob job = new ViewportJob(ViewportRequest.dots(position).params());
        for (steps = 1; !job.step(access, System.nanoTime() - 1); steps++) {
            game.run();
        }
        return RpcMethod.of(ViewportFrameCall.class).encodeResult(job.finish());
    }

    private static ViewportFrame decode(RpcReply output) {
        RpcReply received = new RpcReply(JsonValueReader.parse(output.result().toString()), output.data());
        return ViewportRequest.dots(null).call().encode().reader().apply(received);
    }

    private ViewportFrame read(PositionFields position) {
        return decode(run(position, () -> {}));
    }

    private PositionFields fields(Class<?> type, String x, String y) {
        return fields(world.registry().type(type).name(), x, y);
    }

    private static PositionFields fields(String type, String x, String y) {
        return new PositionFields(type, FieldPath.parse(x), FieldPath.parse(y));
    }

    private Entity untyped(Entity entity, String type, String json) {
        PoolAccess pool = access.pool(TypeDef.untyped(type));
        pool.putRaw(entity.bits(), pool.decode(JsonValueReader.parse(json.replace('\'', '"')), null));
        return entity;
    }

    @Test
    void aFrameThatRelease010SentIsRead() {
        String result = """
            {"rows": 3, "strings": ["Hero", "hero.png", "#ffffff", "RECTANGLE", "#4c9aff66", "#4c9aff", "Bat", "bat.png"],
             "lists": [], "source": null, "position": {"type": "Position", "x": "x", "y": "y"}, "types": [],
             "standard": ["Transform2D", "Sprite", "Shape"], "arrows": [],
             "tiling": {"colorKeys": {}, "marks": {"maps": [], "backdrops": []}, "layers": [], "tilesets": [], "source": null}}
            """;
        byte[] data = Base64.getMimeDecoder().decode("""
            AAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAQAAgD8AAABAAAAAAAAAgD8AAIA/AQEAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAA/
            AAAAPwABAgAAAAAAgD8DAAAAAf////8AAAEAAAABAAAAAAAAAAEAAAAAAAAA/////wAAAQMAAAAAAABCAAAAQgAAAD8AAAA/BAAAAAUA
            AAAAAIA/AACAPwAAAAABAQAAAAAAoEAAAMBAAAIAAAABAAAAAAAAAAAAAAABAAAABgAAAAAAAAEBAAAAAAAAHkABAAAAAAAAIMACBwAA
            AP////8BAAAAAAECAAAAAQAAAAEAAAAAAPBAAAAAwQYAAAA=
            """);
        Map<MappedAspect, AspectField> mapped = new EnumMap<>(MappedAspect.class);
        for (MappedAspect aspect : List.of(MappedAspect.X, MappedAspect.Y, MappedAspect.IMAGE)) {
            mapped.put(aspect, AspectField.standard("Position", aspect));
        }
        ViewportMapping mapping = new ViewportMapping(
                List.of(new ViewportMapping.Type("Position", mapped, Set.of(), "", "")), null, 1, 0);

        var reader = new ViewportRequest(null, mapping, false, List.of(), List.of())
                .call()
                .encode()
                .reader();
        ViewportFrame frame = reader.apply(new RpcReply(JsonValueReader.parse(result), data));

        assertThat(frame.nodes()).extracting(LevelNode::name).containsExactly("Hero", null, "Bat");
        assertThat(frame.nodes()).extracting(node -> node.world().tx()).containsExactly(1.0, 1.0, 7.5);
        assertThat(frame.nodes().get(0).sprite())
                .extracting("image", "sourceWidth", "flipY", "order")
                .containsExactly("hero.png", 16, true, 3);
        assertThat(frame.nodes().get(1).shape().points).containsExactly(new Shape.Vertex(5, 6));
        assertThat(frame.nodes().get(2).sprite().image).isEqualTo("bat.png");
        assertThat(List.of(frame.dots().x(0), frame.dots().y(0), frame.dots().name(0)))
                .containsExactly(7.5, -8.0, "Bat");
        for (int length = 0; length < data.length; length++) {
            byte[] cut = Arrays.copyOf(data, length);
            assertThatThrownBy(() -> reader.apply(new RpcReply(JsonValueReader.parse(result), cut)))
                    .hasMessageContaining("the viewport's frame is broken");
        }
    }

    @Test
    void aRandomForestArrivesInHierarchyOrderWithTheTransformsThatTheGameSees() {
        Random random = new Random(1);
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            Transform2D it = new Transform2D(random.nextInt(99), random.nextInt(99));
            it.rotation = random.nextInt(360);
            it.scaleY = random.nextFloat(0.5f, 1.5f);
            Entity entity = random.nextBoolean() ? world.create(it, new Shape()) : world.create(new Shape());
            if (i % 9 > 0) {
                world.hierarchy().adopt(all.get(random.nextInt(i)), entity, 0);
            }
            all.add(entity);
        }
        List<Entity> expected = new ArrayList<>();
        for (Entity root : world.hierarchy().roots()) {
            expected.add(root);
            expected.addAll(world.hierarchy().descendants(root));
        }

        List<LevelNode> nodes = read(null).nodes();

        assertThat(nodes).extracting(node -> Entity.of(node.entity())).isEqualTo(expected);
        for (int i = 0; i < nodes.size(); i++) {
            WorldTransform real = WorldTransform.of(world, expected.get(i));
            assertThat(nodes.get(i).world().tx()).isCloseTo(real.x(), within(1e-3));
            assertThat(nodes.get(i).world().ty()).isCloseTo(real.y(), within(1e-3));
            assertThat(nodes.get(i).end() - i - 1)
                    .isEqualTo(world.hierarchy().descendants(expected.get(i)).size());
        }
    }

    @Test
    void aChainOfAHundredThousandIsReadOverManyFramesAndComposed() {
        Entity top = world.create(new Transform2D(1, 0));
        for (int i = 1; i < 100_000; i++) {
            Entity parent = i % 2 == 0 ? world.create(new Transform2D(1, 0)) : world.create();
            world.hierarchy().adopt(parent, top);
            top = parent;
        }

        List<LevelNode> nodes = read(null).nodes();

        assertThat(steps).isGreaterThan(100);
        assertThat(nodes).hasSize(100_000);
        assertThat(nodes.get(99_999).world().tx()).isEqualTo(50_000);
    }

    @Test
    void everyFieldOfASpriteAndAShapeArrivesFromObjectsAndFromValuesAlike() {
        String sprite = "{'image':'a.png','sourceX':1,'sourceY':2,'sourceWidth':3,'sourceHeight':4,'width':5.0,"
                + "'height':6.0,'pivotX':7.0,'pivotY':8.0,'flipX':true,'flipY':false,'tint':'#102030','opacity':0.25,"
                + "'order':-9,'visible':false}";
        String shape = "{'kind':'POLYLINE','width':1.0,'height':2.0,'pivotX':3.0,'pivotY':4.0,'points':[{'x':5.0,"
                + "'y':6.0}],'fill':'#111111','stroke':'#222222','strokeWidth':7.0,'opacity':0.5,'order':8,'visible':false}";
        Entity entity = untyped(untyped(world.create(), "Sprite", sprite), "Shape", shape);
        LevelNode fromValues = read(null).nodes().get(0);
        world.destroy(entity);
        world.create(fromValues.sprite(), fromValues.shape());
        LevelNode fromObjects = read(null).nodes().get(0);

        assertThat(world.registry().type(Sprite.class).toValue(fromObjects.sprite()))
                .isEqualTo(JsonValueReader.parse(sprite.replace('\'', '"')));
        assertThat(world.registry().type(Shape.class).toValue(fromObjects.shape()))
                .isEqualTo(JsonValueReader.parse(shape.replace('\'', '"')));
    }

    @Test
    void absentAndMisspeltFieldsOfAnUndeclaredShapeHaveTheirDefaults() {
        untyped(untyped(world.create(), "Shape", "{'width':'wide','points':3}"), "Transform2D", "{'x':4,'y':1e999}");

        LevelNode node = read(null).nodes().get(0);

        assertThat(node.shape()).usingRecursiveComparison().isEqualTo(new Shape());
        assertThat(node.transform()).usingRecursiveComparison().isEqualTo(new Transform2D(4, 0));
    }

    @Test
    void nullFieldsBreakNothing() {
        Shape shape = new Shape();
        shape.kind = null;
        shape.points = null;
        shape.fill = null;
        world.create(new Sprite(null), shape);

        LevelNode node = read(null).nodes().get(0);

        assertThat(node.sprite().image).isEmpty();
        assertThat(node.shape().kind).isEqualTo(Shape.Kind.RECTANGLE);
    }

    @ParameterizedTest
    @CsvSource({
        "file:/game/levels/a.scene.json, ../art/h.png, file:/game/art/h.png",
        "file:///game/my%20levels/a.pack, héros #1 50%.png, file:/game/my%20levels/héros%20%231%2050%25.png",
        "jar:file:/game.jar!/levels/a.scene.json, ../h.png, jar:file:/game.jar!/h.png",
        "file:/game/a.scene.json, art\\h.png, file:/game/art/h.png",
        "file:/game/a.scene.json, /art/h.png, file:/art/h.png"
    })
    void anImageIsRelativeToTheFileThatItsEntityCameFrom(String source, String path, String expected) {
        loadedFrom("file:/first/level.pack", world.create(new Sprite("own.png")));
        loadedFrom(source, world.create(new Sprite(path)));
        world.create(new Sprite("made.png"));

        assertThat(read(null).nodes())
                .extracting(node -> node.sprite().image)
                .containsExactly("file:/first/own.png", expected, "file:/first/made.png");
    }

    private void loadedFrom(String source, Entity entity) {
        EntityOrigin.Load load = new EntityOrigin.Load(entity.toString(), URI.create(source));
        access.entities()
                .setOrigin(
                        entity.bits(),
                        new EntityOrigin(load, "id", Value.struct().build()));
    }

    @Test
    void aCrowdIsReadOverManyFramesInEightBytesADotWithoutNames() {
        List<Entity> crowd = world.createAll(100_000, i -> List.of(new Position(i, -i)));
        world.hierarchy().rename(crowd.get(7), "Seven");
        world.destroy(crowd.get(5));
        Entity reborn = world.create(new Position(Float.NaN, Float.NEGATIVE_INFINITY));

        RpcReply output = run(fields(Position.class, "x", "y"), () -> {});
        PositionDots dots = decode(output).dots();

        assertThat(steps).isGreaterThan(100);
        assertThat(output.data().length).isLessThan(800_100);
        assertThat(dots.size()).isEqualTo(100_000);
        assertThat(dots.y(dots.find(crowd.get(99_999).bits()))).isEqualTo(-99_999);
        assertThat(dots.find(crowd.get(5).bits())).isEqualTo(-1);
        assertThat(dots.x(dots.find(reborn.bits()))).isNaN();
        assertThat(dots.name(7)).isNull();
    }

    @Test
    void nestedAndWideFieldsAreExactAndAFewDotsHaveNames() {
        world.hierarchy().rename(world.create(new Body(new Vec(0.1, 16_777_217), 3)), "Rock");
        world.create(new Body(null, 4));

        ViewportFrame frame = read(fields(Body.class, "center.x", "center.y"));

        assertThat(List.of(frame.dots().x(0), frame.dots().y(0))).containsExactly(0.1, 16_777_217.0);
        assertThat(frame.dots().name(0)).isEqualTo("Rock");
        assertThat(frame.dots().x(1)).isNaN();
        assertThat(frame.types().get(0).fields()).hasToString("{center.x=double, center.y=long, mass=int}");
    }

    @Test
    void anUndeclaredTypeIsPlottedFromItsValues() {
        untyped(world.create(), "Place", "{'at':{'x':1,'y':2.5},'label':'a'}");
        untyped(world.create(), "Place", "{'at':7}");

        ViewportFrame frame = read(fields("Place", "at.x", "at.y"));

        assertThat(frame.types().get(0).fields()).hasToString("{at.x=long, at.y=double}");
        assertThat(frame.dots().y(0)).isEqualTo(2.5);
        assertThat(frame.dots().y(1)).isNaN();
    }

    @Test
    void aTypeOrAFieldThatIsGoneIsNoError() {
        world.create(new Position(1, 2));

        assertThat(read(fields("Nothing", "x", "y")).dots().size()).isZero();
        assertThat(read(fields(Position.class, "x", "z")).dots().y(0)).isNaN();
    }

    @Test
    void aWorldThatChangesBetweenTheFramesOfOneReadingGivesEachSurvivorOnce() {
        Random random = new Random(3);
        List<Entity> all = world.createAll(3_000, i -> List.of(new Transform2D(), new Position(i, i)));
        List<Entity> alive = new ArrayList<>(all);

        ViewportFrame frame = decode(run(fields(Position.class, "x", "y"), () -> {
            world.destroy(alive.remove(random.nextInt(alive.size())));
            Entity parent = world.create(new Transform2D());
            world.hierarchy().adopt(parent, alive.get(random.nextInt(alive.size())));
        }));

        assertThat(frame.nodes().stream().map(node -> Entity.of(node.entity())).toList())
                .doesNotHaveDuplicates()
                .containsAll(alive);
        assertThat(alive).allMatch(entity -> frame.dots().find(entity.bits()) >= 0);
    }

    @Test
    void aWorldThatOnlyTicksGivesTheSameAnswer() {
        world.create(new Shape(), new Position(1, 2));
        RpcReply before = run(fields(Position.class, "x", "y"), () -> {});
        world.tick();
        RpcReply after = run(fields(Position.class, "x", "y"), () -> {});

        assertThat(after.result()).isEqualTo(before.result());
        assertThat(after.data()).isEqualTo(before.data());
    }
}
