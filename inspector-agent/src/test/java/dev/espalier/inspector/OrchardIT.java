package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedShape;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.OrchardProcess;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The libGDX sample, in a real window. */
@Timeout(180)
class OrchardIT extends TemporaryHome {
    @Test
    void anAppleThatIsMovedToTheGardenerIsPickedOnceTheGameGoesOn() throws Exception {
        try (OrchardProcess orchard = OrchardProcess.playing(home);
                WorldClient client = orchard.connect("fleks")) {
            String gardener = first(client, "PLAYER, Physics");
            String apple = first(client, "Fruit");
            assertThat(field(client, apple, "Fruit.picker")).isEqualTo(new Value.Ref(gardener));

            call(client, new WorldPause());
            Value position = field(client, gardener, "Transform.position");
            call(
                    client,
                    new WorldPatch(List.of(
                            Edit.set(apple, "Transform", FieldPath.parse("position"), position),
                            Edit.set(apple, "Fruit", FieldPath.parse("worth"), Value.of(7)))));
            assertThat(field(client, gardener, "Basket.apples")).isEqualTo(Value.of(0));
            call(client, new WorldStep(1));

            assertThat(field(client, gardener, "Basket.apples")).isEqualTo(Value.of(7));
            assertThat(failure(client.call(new WorldGet(apple))).reason()).isEqualTo("NO_SUCH_ENTITY");
            assertThat(orchard.game.output()).doesNotContain("Espalier:", "Exception");
        }
    }

    @Test
    void aCrateIsCopiedDeletedAndBroughtBackWithItsBodyAndItsTag() throws Exception {
        try (OrchardProcess orchard = OrchardProcess.playing(home);
                WorldClient client = orchard.connect("fleks")) {
            String crate = first(client, "PUSHABLE");
            call(client, new WorldPatch(List.of(Edit.duplicate(List.of(crate)))));
            PatchResult deleted = call(client, new WorldPatch(List.of(Edit.destroy(crate))));
            String copy = first(client, "PUSHABLE");
            assertThat(field(client, copy, "Physics.body.userData").toString()).contains(copy);

            call(client, new WorldPatch(deleted.undo()));
            call(
                    client,
                    new WorldPatch(
                            List.of(Edit.set(crate, "Physics", FieldPath.parse("body.position.x"), Value.of(13)))));

            eventually()
                    .until(() -> field(client, crate, "Transform.position.x").asDouble() > 12);
            assertThat(call(client, new WorldQuery("PUSHABLE", 0, 9, null)).total())
                    .isEqualTo(2);
            assertThat(orchard.game.output()).doesNotContain("Espalier:", "Exception");
        }
    }

    @Test
    void theStagesAreAWorldBesideTheEcsWhichAnswersWhileTheyArePaused() throws Exception {
        try (OrchardProcess orchard = OrchardProcess.playing(home);
                WorldClient ecs = orchard.connect("fleks");
                WorldClient stages = orchard.connect("gdx")) {
            assertThat(RunningWorlds.list()).extracting(RunningWorld::world).containsExactly("world", "gdx");
            String label = first(stages, "Label");
            String body = first(stages, "Body");

            call(stages, new WorldPause());
            long tick = call(ecs, new WorldInfo()).tick();
            call(stages, new WorldStep(2));

            assertThat(call(ecs, new WorldInfo()).tick()).isEqualTo(tick + 2);

            call(ecs, new WorldPause());
            call(stages, new WorldResume());
            // At 30 frames a second, this is longer than an unused physics world is kept.
            long paused = call(stages, new WorldInfo()).tick();
            eventually().until(() -> call(stages, new WorldInfo()).tick() > paused + 40);
            assertThat(List.of(first(stages, "Label"), first(stages, "Body"))).containsExactly(label, body);
            assertThat(orchard.game.output()).doesNotContain("Espalier:", "Exception");
        }
    }

    @Test
    void aSignsLabelIsCopiedDeletedBroughtBackAndGraftedOnTheStage() throws Exception {
        try (OrchardProcess orchard = OrchardProcess.playing(home);
                WorldClient ecs = orchard.connect("fleks");
                WorldClient stages = orchard.connect("gdx")) {
            call(ecs, raw("object.call", """
                    {"root": "system:WalkSystem", "path": "spawner", "method": "spawnSign", "arguments": [9, 9, "Keep out"]}"""));
            String sign = first(ecs, "Sign.label.text == \"Keep out\"");

            call(ecs, new WorldPatch(List.of(Edit.duplicate(List.of(sign)))));
            call(ecs, new WorldPatch(List.of(Edit.set(sign, "Sign", FieldPath.parse("label.text"), Value.of("Hi")))));
            assertThat(signs(stages)).containsExactlyInAnyOrder("Hi", "Keep out");
            PatchResult deleted = call(ecs, new WorldPatch(List.of(Edit.destroy(sign))));
            assertThat(signs(stages)).containsExactly("Keep out");
            call(ecs, new WorldPatch(deleted.undo()));

            assertThat(signs(stages)).containsExactlyInAnyOrder("Hi", "Keep out");

            byte[] pack = call(ecs, new WorldPack("pack", null, false, null)).bytes();
            List<Edit> clearing = call(ecs, new WorldQuery("Sign", 0, 9, null)).rows().stream()
                    .map(row -> Edit.destroy(row.entity()))
                    .toList();
            call(ecs, new WorldPatch(clearing));
            assertThat(signs(stages)).isEmpty();
            call(ecs, new WorldGraft(pack, null, null, false, false));
            assertThat(signs(stages)).containsExactlyInAnyOrder("Hi", "Keep out");
            assertThat(orchard.game.output()).doesNotContain("Espalier:", "Exception");
        }
    }

    private static List<String> signs(WorldClient stages) {
        return call(stages, new WorldQuery("Actor.name == \"sign\"", 0, 9, null)).rows().stream()
                .map(row -> field(stages, row.entity(), "Label.text").asText())
                .toList();
    }

    @Test
    void aPausedWorldKeepsThePictureOfASystemThatThePauseSkipsAndShowsEdits() throws Exception {
        try (OrchardProcess orchard = OrchardProcess.playing(home);
                WorldClient ecs = orchard.connect("fleks")) {
            String apple = first(ecs, "Fruit");
            call(ecs, new WorldPatch(List.of(Edit.destroy(first(ecs, "Physics, !PLAYER, !PUSHABLE")))));
            call(ecs, new WorldSwitchSystem("HudSystem", null, false, null));
            int[] running = eventually().until(() -> pixels(ecs), seen -> Arrays.equals(seen, pixels(ecs)));
            call(ecs, new WorldPause());
            call(ecs, new WorldInfo());
            call(ecs, new WorldInfo());

            assertThat(pixels(ecs)).isEqualTo(running);
            call(ecs, new WorldPatch(List.of(Edit.set(apple, "Graphic", FieldPath.parse("tint.a"), Value.of(0)))));
            int[] edited = eventually().until(() -> pixels(ecs), seen -> !Arrays.equals(seen, running));
            assertThat(IntStream.range(0, edited.length).filter(i -> edited[i] != running[i]))
                    .as("no more than a tile")
                    .hasSizeLessThan(edited.length / (20 * 12));
        }
    }

    @Test
    void aPickNamesTheEntityItsRegionAndTheLineThatDrewIt() throws Exception {
        try (OrchardProcess orchard = OrchardProcess.playing(home);
                WorldClient ecs = orchard.connect("fleks")) {
            call(ecs, new WorldPause());
            for (String query : List.of("Fruit", "PUSHABLE")) {
                String entity = first(ecs, query);
                double x = field(ecs, entity, "Transform.position.x").asDouble();
                double y = field(ecs, entity, "Transform.position.y").asDouble();

                PickedShape top = call(ecs, new GamePick(32 * x, 384 - 32 * y)).get(0);

                assertThat(List.of(
                                top.entity(),
                                top.system(),
                                top.region().name(),
                                top.at().method()))
                        .containsExactly(
                                entity, "RenderSystem", query.equals("Fruit") ? "apple" : "crate", "onTickEntity");
                assertThat(top.texture()).endsWith("sprites.png");
            }
            assertThat(call(ecs, new GamePick(100, 380)))
                    .extracting(PickedShape::tileLayer, PickedShape::entity)
                    .containsExactly(tuple("ground", null));
        }
    }

    private static int[] pixels(WorldClient client) {
        try {
            BufferedImage image = ImageIO.read(
                    new ByteArrayInputStream(call(client, new GameScreenshot()).data()));
            return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String first(WorldClient client, String query) {
        return call(client, new WorldQuery(query, 0, 1, null)).rows().get(0).entity();
    }

    private static Value field(WorldClient client, String entity, String path) {
        return at(call(client, new WorldGet(entity)).components(), path);
    }
}
