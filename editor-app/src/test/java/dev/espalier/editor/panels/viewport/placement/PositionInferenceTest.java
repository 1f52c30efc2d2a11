package dev.espalier.editor.panels.viewport.placement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.panels.viewport.mapping.PositionBinding;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionInferenceTest {

    record Vec(float x, float y) {}

    record Transform(Vec pos, float rotation, Vec scale) {}

    record Bounds(float x, float y) {}

    record Look(float x, float y) {}

    record Movement(Vec velocity, Vec target) {}

    record Physics(Object body) {}

    private final List<DrawnSample> samples = new ArrayList<>();

    /** Adds a square picture about a point, whose entity has these components. */
    private void drawn(double x, double y, double size, double degrees, String components, Object... numbers) {
        String json = "{" + String.format(Locale.ROOT, components, numbers).replace('\'', '"') + "}";
        BoundingRect box = BoundingRect.at(x, y).grown(size / 2);
        samples.add(new DrawnSample(
                JsonValueReader.parse(json).asStruct(), box, box, degrees, false, json.contains("fixtures")));
    }

    private PositionInference infer() {
        Registry registry = new Registry();
        List.of(Transform.class, Bounds.class, Look.class, Movement.class, Physics.class)
                .forEach(registry::type);
        return PositionInference.of(registry.schema(), samples);
    }

    private List<String> bindings() {
        return infer().bindings().stream()
                .map(it -> it.fields().type().replaceAll(".*[.$]", "") + "."
                        + it.fields().x() + " * " + it.scale())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 16, 30, 32, 70, 1.0 / 32})
    void findsThePositionAndItsScaleAmongFieldsThatAlsoFit(double scale) {
        Random random = new Random(14);
        for (int i = 0; i < 12; i++) {
            double x = 40 * random.nextDouble() - 10;
            double y = 20 * random.nextDouble();
            drawn(
                    x * scale,
                    y * scale,
                    scale,
                    0,
                    "'Bounds': {'x': %s, 'y': %s}, 'Transform': {'pos': {'x': %s, 'y': %s}, 'scale': {'x': 1, 'y': 1}},"
                            + " 'Movement': {'velocity': {'x': 2, 'y': 0}, 'target': {'x': %3$s, 'y': %4$s}}",
                    x - 0.5,
                    y - 0.5,
                    x,
                    y);
        }
        assertThat(bindings()).containsExactly("Transform.pos.x * " + scale);
        assertThat(infer().doubtful()).isEmpty();
    }

    @Test
    void twoFieldsThatFitAlikeAreInDoubtAndOneThatDoesNotFitIsNotTaken() {
        for (int i = 1; i < 5; i++) {
            drawn(
                    10 * i,
                    5,
                    2,
                    0,
                    "'Bounds': {'x': %s, 'y': 5}, 'Look': {'x': %1$s, 'y': 5}, 'Transform': {'pos': {'x': 0, 'y': 0}}",
                    10 * i);
        }
        assertThat(bindings()).containsExactly("Bounds.x * 1.0");
        assertThat(infer().doubtful()).singleElement().asString().endsWith("Bounds");
    }

    @Test
    void aBodyHasItsOwnScaleAndAFieldThatOnlyLiesNearIsNotWrittenWithIt() {
        for (int i = 1; i < 4; i++) {
            drawn(
                    320 * i,
                    96,
                    64,
                    0,
                    "'Look': {'x': %s, 'y': 105}, 'Physics': {'body': {'position': {'x': %s, 'y': 3}, 'angle': 0,"
                            + " 'linearVelocity': {'x': 0, 'y': 0}, 'fixtures': []}}",
                    320 * i + 12,
                    10 * i);
        }
        assertThat(bindings()).containsExactly("Physics.body.position.x * 32.0");
        assertThat(infer().bindings().get(0).body()).isTrue();
    }

    @Test
    void anAngleIsOfferedOnlyOnceATurnedPictureHasShownItsUnit() {
        String transform = "'Transform': {'pos': {'x': 4, 'y': 5}, 'rotation': %s}";
        drawn(4, 5, 1, 0, transform, 0);
        assertThat(infer().bindings().get(0).others().has("rotation")).isFalse();
        drawn(4, 5, 1, 30, transform, Math.toRadians(30));
        assertThat(infer().bindings().get(0).others().get("angle")).isEqualTo(Value.of("radians"));
        samples.remove(1);
        drawn(4, 5, 1, 30, transform, 30);
        assertThat(infer().bindings().get(0).others().get("angle")).isEqualTo(Value.of("degrees"));
    }

    @Test
    void answersAreKeptForEachGameAndABrokenFileHoldsNone(@TempDir Path home) throws IOException {
        drawn(64, 80, 16, 30, "'Transform': {'pos': {'x': 4, 'y': 5}, 'rotation': 30}");
        List<PositionBinding> answers = infer().bindings();
        new PositionAnswers(home, "one.Game").write(answers);
        assertThat(new PositionAnswers(home, "one.Game").read()).isNotEmpty().isEqualTo(answers);
        assertThat(new PositionAnswers(home, "other.Game").read()).isEmpty();
        try (Stream<Path> files = Files.list(home.resolve("games"))) {
            Path file = files.findFirst().orElseThrow();
            Files.writeString(file, Files.readString(file).replaceAll("\"scale\": ?16", "\"scale\":-16"));
        }
        assertThat(new PositionAnswers(home, "one.Game").read()).isEmpty();
    }
}
