package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game's own copy of the runtime does the work, and can also restore a recorded tick. */
class Box2dOnEspalierIT extends Box2dContract {
    @Override
    String engine() {
        return "espalier";
    }

    @Test
    void anEditOfARecordThatKeepsItsBodyDoesNotRunTheHookThatDestroysIt() {
        undo(patch(
                "{'op': 'set', 'entity': '" + entity(1) + "', 'component': 'Physics', 'path': 'speed', 'value': 4}"));
        assertThat(census()).isEqualTo(START);
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "leave"})
    void aRestoreMovesBuildsAndRemovesBodies(String listener) {
        game.ask("reset " + listener);
        call(client, raw("rewind.start", "{}"));
        letTicksPass();
        Value tick = at(call(client, raw("rewind.state", "{}")), "last");
        patch(set(entity(1), ".position.x", "-7"));
        game.ask("kill 3");
        game.ask("spawn 4");
        game.ask("spawn 5");
        call(client, raw("rewind.restore", "{\"tick\": " + tick + "}"));
        call(client, raw("rewind.stop", "{\"discard\": true}"));
        assertThat(census()).isEqualTo(START);
    }
}
