package dev.espalier.ecs.internal.inspect.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import java.util.List;
import org.junit.jupiter.api.Test;

class GameStacksTest {
    @Test
    void aKotlinPropertysSetterGivesWayToItsCallerAndAJavaSetterDoesNot() {
        SourcePlace caller = new SourcePlace("cave.Poison", "onTick", "Poison.kt", 30);
        SourcePlace property = new SourcePlace("cave.Health", "setHp", "Health.kt", 4);
        SourcePlace method = new SourcePlace("cave.Health", "settle", "Health.kt", 9);
        SourcePlace java = new SourcePlace("cave.Health", "setHp", "Health.java", 12);

        assertThat(GameStacks.innermostOwn(List.of(property, caller))).isEqualTo(caller);
        assertThat(GameStacks.innermostOwn(List.of(method, caller))).isEqualTo(method);
        assertThat(GameStacks.innermostOwn(List.of(java, caller))).isEqualTo(java);
    }
}
