package dev.espalier.reflect.internal.mapping.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.ai.fsm.StackStateMachine;
import com.badlogic.gdx.ai.fsm.State;
import com.badlogic.gdx.ai.fsm.StateMachine;
import com.badlogic.gdx.ai.msg.Telegram;
import dev.espalier.reflect.Registry;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateMachineCopyTest {
    enum Mood implements State<Guard> {
        CALM,
        ALERT;

        @Override
        public void enter(Guard guard) {
            guard.changes++;
        }

        @Override
        public void update(Guard guard) {}

        @Override
        public void exit(Guard guard) {}

        @Override
        public boolean onMessage(Guard guard, Telegram telegram) {
            return false;
        }
    }

    static final class Guard {
        final StateMachine<Guard, Mood> machine = new StackStateMachine<>(this, Mood.CALM);
        int changes;
    }

    @Test
    void aCopyHasAStateMachineOfItsOwnThatDrivesTheCopy() {
        Guard original = new Guard();
        original.machine.changeState(Mood.ALERT);
        Guard copy = new Registry().type(Guard.class).copy(original);

        assertThat(copy.machine.revertToPreviousState()).isTrue();
        assertThat(List.of(original.machine.getCurrentState(), copy.machine.getCurrentState()))
                .containsExactly(Mood.ALERT, Mood.CALM);
        assertThat(List.of(original.changes, copy.changes)).containsExactly(1, 2);
    }
}
