package dev.espalier.ecs.internal.inspect.tweak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.objects.GameClasses;
import dev.espalier.ecs.internal.inspect.objects.ObjectJobs;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.TweakStatus;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TweakApplierTest {
    static final class Gait {
        float speed = 1;
    }

    static final class Winged {}

    static final class Sleepy {}

    static final class Rules {
        int lives = 3;
    }

    private final World world = new World();
    private final TweakApplier applier =
            new TweakApplier(WorldInternals.inside(world), new ObjectJobs(new GameClasses()));

    private static long later() {
        return System.nanoTime() + 60_000_000_000L;
    }

    @Test
    void aReleasedFileWaitsForItsTypesAndWritesEachThingOnce() throws IOException, URISyntaxException {
        TweakSet set = TweakSet.read(
                Path.of(getClass().getResource("version-1.tweaks.json").toURI()));
        assertThat(set.name() + " " + set.enabled()).isEqualTo("version-1 false");
        assertThat(applier.put("a", set.tweaks(), later()).tweaks())
                .noneMatch(it -> it.problem().isEmpty());

        Gait gait = new Gait();
        Rules rules = new Rules();
        world.registry().type(Winged.class);
        world.global(Rules.class).put(rules);
        Entity bat = world.create(gait, new Sleepy());
        applier.apply(later());
        assertThat(List.of(gait.speed, rules.lives, world.has(bat, Winged.class), world.has(bat, Sleepy.class)))
                .containsExactly(4.5f, 9, true, false);

        gait.speed = 1;
        rules.lives = 2;
        assertThat(applier.put("a", set.tweaks(), later()).tweaks())
                .extracting(TweakStatus::applied)
                .containsOnly(1);
        assertThat(List.of(gait.speed, rules.lives)).containsExactly(1f, 2);

        Rules next = new Rules();
        world.global(Rules.class).put(next);
        applier.apply(later());
        assertThat(next.lives).isEqualTo(9);
    }

    @Test
    void aLongPassGoesOnInLaterFrames() {
        List<Gait> all = Stream.generate(Gait::new).limit(200).toList();
        all.forEach(world::create);
        applier.put(
                "a",
                List.of(new Tweak("Gait", null, FieldPath.parse("Gait.speed"), Value.of(2))),
                System.nanoTime() - 1000);
        assertThat(all).anyMatch(gait -> gait.speed == 1);
        applier.apply(later());
        assertThat(all).allMatch(gait -> gait.speed == 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"path": "a", "value": 1} | tweaks[0]: a tweak needs either a query or a root
            {"root": "game", "path": "a"} | tweaks[0]: a tweak needs a path and a value
            {"root": "game", "path": "a", "valeu": 1} | tweaks[0]: a tweak has only the keys
            {"query": "Gait <", "path": "a", "value": 1} | tweaks[0].query:
            """)
    void aMistakeIsNamedWithItsPlace(String tweak, String message, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("x.tweaks.json"),
                "{\"format\": \"espalier.tweaks\", \"version\": 1, \"tweaks\": [" + tweak + "]}");
        assertThatThrownBy(() -> TweakSet.read(file)).hasMessageContaining("x.tweaks.json: " + message);
    }
}
