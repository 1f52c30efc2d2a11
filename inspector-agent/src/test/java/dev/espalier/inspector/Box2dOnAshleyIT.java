package dev.espalier.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.patch.Edit;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pooled components, one of which also holds a fixture. */
class Box2dOnAshleyIT extends Box2dContract {
    @Override
    String engine() {
        return "ashley";
    }

    @Test
    void aFixtureThatAComponentHoldsFollowsItsBodyAndIsNeverDestroyedByAnEdit() {
        game.ask("foot 1");
        String first = entity(1);
        assertThat(refusal(edits(set(first, ".fixtures", "[]")))).hasMessageContaining("still refers to");
        patch(duplicate(first));
        List<Edit> back = patch(destroy(first));
        game.ask("spawn 4");
        undo(back);
        assertThat(census()).isEqualTo("1@10,1 " + START + " 4@40,4");
    }
}
