package dev.espalier.editor.game.tweaks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSummary;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ValueForm;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TweakCodeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            static:a.b.Rules.Hard | LIVES | 5 | Hard long | Rules.Hard.LIVES = 5L; | Rules.Hard.LIVES = 5L
            game | title | "a\\"$b\\n" | G string | game.title = "a\\"$b\\n"; | game.title = "a\\"\\$b\\n"
            system:Spawn | rates[1] | 2 | S java.util.ArrayList float | spawn.rates.set(1, 2f); | spawn.rates[1] = 2f
            system:Spawn | rates[1] | 2 | S double[] double | spawn.rates[1] = 2.0; | spawn.rates[1] = 2.0
            game | prices.axe | 3 | G java.util.HashMap int | game.prices.put("axe", 3); | game.prices["axe"] = 3
            game | at | {"x": 0.5} | G V | game.at.x = 0.5f; | game.at.x = 0.5f
            game | names | ["a"] | G L | // game.names = ["a"] | // game.names = ["a"]
            game | hero.gravityScale | 2 | G BOX2D.Body float | game.hero.setGravityScale(2f); | game.hero.setGravityScale(2f)
            game | run.frameDuration | 2 | G G2D.Animation float | game.run.setFrameDuration(2f); | game.run.setFrameDuration(2f)
            game | sun.height | 2 | G G2D.Sprite float \
            | game.sun.setSize(game.sun.getWidth(), 2f); | game.sun.setSize(game.sun.getWidth(), 2f)
            game | world.gravity.y | -3 | G BOX2D.World m.Vector2 float \
            | game.world.setGravity(new Vector2(game.world.getGravity().x, -3f)); \
            | game.world.setGravity(Vector2(game.world.getGravity().x, -3f))
            """)
    void writes(String root, String path, String value, String types, String java, String kotlin) {
        TweakRow row = new TweakRow(new Tweak(null, root, FieldPath.parse(path), JsonValueReader.parse(value)));
        row.places = Stream.of(types.replace("BOX2D", "com.badlogic.gdx.physics.box2d")
                        .replace("G2D", "com.badlogic.gdx.graphics.g2d")
                        .split(" "))
                .map(type -> new ObjectPage(
                        new ObjectSummary(type, Value.ofNull(), 0, true, new ValueForm(type, null)),
                        List.of(),
                        Map.of()))
                .toList();
        assertThat(TweakCode.of(List.of(row), TweakCode.Language.JAVA)).isEqualTo(java + "\n");
        assertThat(TweakCode.of(List.of(row), TweakCode.Language.KOTLIN)).isEqualTo(kotlin + "\n");
    }
}
