package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.panels.viewport.arrange.ReparentPlanner;
import dev.espalier.editor.panels.viewport.mapping.FieldRoleGuesser;
import dev.espalier.editor.panels.viewport.mapping.MappingTarget;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.panels.viewport.tools.TransformGizmo;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.schema.Schema;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class MappedGameTest extends ViewportFixture {
    /** At this zoom the handles' arms are two units long. */
    private static final double ZOOM = TransformGizmo.ARM / 2;

    private void open(WorldClient client) throws IOException {
        Project project = ProjectFiles.read(MappedGameFixture.writeProject(home.resolve("the orchard")));
        ClientSession opened = session(client);
        Fx.run(() -> opened.setProject(Optional.of(project)));
        open(opened, ZOOM);
    }

    @Test
    void everyToolWorksThroughTheMappingInARunningGame() throws IOException {
        Process game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Despalier.home=" + home,
                        "-cp",
                        System.getProperty("java.class.path"),
                        MappedGameFixture.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        afterwards(game::destroyForcibly);
        open(RemoteClient.connect(game.inputReader(StandardCharsets.UTF_8).readLine()));
        useEveryTool();
    }

    @Test
    void andInAFileWithNoClassesAtHand() throws IOException {
        Path file = home.resolve("orchard.scene.json");
        Archives.pack(MappedGameFixture.world(), file);
        World world = new World();
        Archives.unpack(world, file);
        open(FileClient.of(world));
        useEveryTool();
    }

    @Test
    void aNinePatchKeepsItsBordersAndAPremultipliedPageHasItsTrueColours() throws IOException {
        Path settings = MappedGameFixture.writeProject(home.resolve("panels"));
        BufferedImage page = new BufferedImage(12, 4, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < 12 * 4; i++) {
            page.setRGB(i % 12, i / 12, i % 12 < 4 ? 0xffff0000 : i % 12 < 8 ? 0xff00ff00 : 0x80808080);
        }
        ImageIO.write(page, "png", settings.resolveSibling("art/orchard.png").toFile());
        Files.writeString(
                settings.resolveSibling("art/orchard.atlas"),
                "orchard.png\npma:true\npanel\nbounds:0,0,12,4\nsplit:4,4,0,0\n");
        World world = new World();
        world.create(
                new MappedGameFixture.Body(),
                new MappedGameFixture.Look("panel", 0),
                new MappedGameFixture.Hitbox(4, 2));
        ClientSession opened = session(FileClient.of(world));
        Fx.run(() -> opened.setProject(Optional.of(ProjectFiles.read(settings))));
        open(opened, ZOOM);

        Fx.eventually(() -> {
            List<Color> colors = colorsAt(0.12, 0.6, 0.4, 0.6, 3.6, 0.6, 3.88, 0.6);
            assertThat(colors).startsWith(Color.RED, Color.LIME, Color.LIME);
            // Half of white is at least half bright on any ground.
            assertThat(colors.get(3).getRed()).isGreaterThan(0.49);
        });
    }

    private void useEveryTool() {
        String start = everything();
        assertThat(Fx.get(() -> model.problem.get())).isEmpty();
        Fx.eventually(() -> assertThat(colorsAt(0.5, 0.5, 1.5, 0.5, 1.5, -0.5))
                .containsExactly(Color.LIME, Color.RED, Color.WHITE));

        tap(-0.5, 0.5);
        command("Bring Forward");
        expect("/Apple", "Look.z", "2.5");

        command("Tool > Move");
        pull(0, 1.5, 3, 2.5);
        expect("/Apple", "Body.position", "{x: 0, y: 1}");
        hold(KeyCode.UP, 4);
        expect("/Apple", "Body.position", "{x: 0, y: 1.25}");
        command("Snap or Move Freely");
        pull(0, 1.25, -2.2, 1.9);
        expect("/Apple", "Body.position", "{x: -2, y: 2}");

        command("Tool > Rotate");
        pull(0, 2, -1.9, 4);
        expect("/Apple", "Body.angle", Double.toString(Math.PI / 2));
        command("Tool > Scale");
        pull(-2, 4, -2, 5.1);
        expect("/Apple", "Body.scale", "1.5");

        command("Select and Reshape");
        select("/Gate");
        pull(4, 2, 2.9, 1.2);
        expect("/Gate", "Hitbox", "{w: 3, h: 3}");
        expect("/Gate", "Body.position", "{x: 3, y: 1}");
        select("/Guard");
        pull(-6, -3, -6, -1);
        expect("/Guard", "Patrol.stops", "[{x: 0, y: 2, rest: 7}, {x: 2, y: 4, rest: 7}, {x: 4, y: 2, rest: 9}]");
        select("/Pen");
        pull(8, -3, 9, -2);
        expect("/Pen", "Fence.vertices", "[1, 0, 4, 0, 5, 4]");

        command("Tool > Link");
        pull(-5, 4, 5, 3);
        expect("/Lever", "Lever.opens", "{$entity: " + handle("/Gate") + "}");
        assertThat(Fx.get(() -> model.frame().arrows()))
                .extracting(ReferenceArrow::label)
                .containsExactly("Lever.opens");

        select("/Pear", "/Gate");
        command("Align Top Edges");
        expect("/Pear", "Body.position", "{x: 1, y: 3}");

        List<Edit> adoption = List.of(Edit.reparent(handle("/Pear"), handle("/Apple")));
        Fx.await(() ->
                ReparentPlanner.keepingPlaces(session, adoption).thenCompose(edits -> session.edit("Adopt", edits)));
        expect("/Apple/Pear", "Body", "{position: {x: 0.666667, y: -2}, angle: " + -Math.PI / 2 + ", scale: 0.666667}");

        assertThat(notices).isEmpty();
        undoAll(12, start);
    }

    @Test
    void aMappingThatDoesNotFitSaysWhatIsWrongAndTheRestStillCounts() throws IOException {
        Path file = Files.writeString(home.resolve("espalier.json"), """
                {"mapping": {"Body": {"x": "position.x", "y": "position.y", "rotation": "position.turn", "image": "scale", "space": "up", "icon": "nothing"},
                             "Look": {"region": "region"}, "Elsewhere": {"x": "x"}}}""");
        Schema schema = WorldInternals.inside(MappedGameFixture.world()).schema();
        ResolvedMappings read = ResolvedMappings.of(Optional.of(ProjectFiles.read(file)), schema);

        assertThat(read.problems())
                .satisfiesExactly(
                        it -> assertThat(it).contains("Body", "position.turn", "no such field"),
                        it -> assertThat(it).contains("image needs text, but scale holds float"),
                        it -> assertThat(it).contains("space is \"world\" or \"parent\""),
                        it -> assertThat(it).contains("no icon named nothing"),
                        it -> assertThat(it).contains("Look: a region needs an atlas"));
        assertThat(read.mapping().types().get(0).slots()).containsOnlyKeys(MappedAspect.X, MappedAspect.Y);
        assertThat(FieldRoleGuesser.among(MappingTarget.allIn(schema, schema.find("Body"))))
                .hasToString("{X=position.x, Y=position.y, ROTATION=angle, SCALE_X=scale}");
    }

    @Test
    void aPositionInTheWorldIsNotCarriedByItsParent() throws IOException {
        World world = MappedGameFixture.world();
        world.apply(List.of(Edit.reparent("/Pear", "/Gate")));
        Path file = Files.writeString(
                home.resolve("espalier.json"), MappedGameFixture.PROJECT.replace("\"parent\"", "\"world\""));
        ClientSession opened = session(FileClient.of(world));
        Project project = ProjectFiles.read(file);
        Fx.run(() -> opened.setProject(Optional.of(project)));
        open(opened, ZOOM);

        select("/Gate", "/Gate/Pear");
        shift = true;
        hold(KeyCode.RIGHT, 1);

        expect("/Gate/Pear", "Body.position", "{x: 2, y: 0}");
        assertThat(Fx.get(() -> model.frame().nodes()))
                .filteredOn(node -> "Pear".equals(node.name()))
                .extracting(node -> node.world().tx())
                .containsExactly(2.0);
    }
}
