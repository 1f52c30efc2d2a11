package dev.espalier.ecs.internal.inspect.rewind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Which Java objects a restore leaves, which no pack shows. */
class RewindObjectsTest {
    static final class Rules {
        int speed;

        Rules(int speed) {
            this.speed = speed;
        }
    }

    static final class Task implements Comparable<Task> {
        int due;
        Agenda agenda;
        transient Object sprite;

        @Override
        public int compareTo(Task other) {
            return Integer.compare(due, other.due);
        }
    }

    static final class Agenda {
        Rules rules;
        final List<Task> tasks = new ArrayList<>();
        final TreeSet<Task> byDue = new TreeSet<>();
    }

    static final class Vector {
        float x;
    }

    static final class Place {
        Vector at = new Vector();
        Entity target;
    }

    private final World world = new World();
    private final RecordedWorldFixture served = new RecordedWorldFixture(world);
    private final Rules easy = new Rules(1);

    private Agenda agenda(Rules rules) {
        Agenda agenda = new Agenda();
        agenda.rules = rules;
        return agenda;
    }

    private void restoreTheStart() {
        world.tick();
        assertThat(served.call("rewind.restore", "{'tick': 0}").get("exact").asBoolean())
                .isTrue();
    }

    @Test
    void aSharedObjectIsTheSameOneAfterItsFirstHolderDied() {
        Entity holder = world.create(agenda(easy));
        Agenda other = agenda(easy);
        world.create(other);
        served.start("{}");
        world.destroy(holder);
        easy.speed = 5;
        restoreTheStart();
        assertThat(world.get(holder, Agenda.class).rules).isSameAs(other.rules).isSameAs(easy);
        assertThat(easy.speed).isEqualTo(1);
    }

    @Test
    void theObjectThatTookItsPlaceIsLeftAlone() {
        List<Agenda> both = List.of(agenda(easy), agenda(easy));
        both.forEach(world::create);
        served.start("{}");
        Rules hard = new Rules(9);
        both.forEach(agenda -> agenda.rules = hard);
        restoreTheStart();
        assertThat(both).allSatisfy(agenda -> assertThat(agenda.rules).isSameAs(easy));
        assertThat(hard.speed).isEqualTo(9);
    }

    @Test
    void itemsKeepTheirTransientPartsAndASortedSetItsOrder() {
        Agenda agenda = agenda(easy);
        for (int due = 0; due < 3; due++) {
            Task task = new Task();
            task.due = due;
            task.agenda = agenda;
            task.sprite = "sprite " + due;
            agenda.tasks.add(task);
        }
        Task first = agenda.tasks.get(0);
        Task second = agenda.tasks.get(1);
        agenda.byDue.addAll(List.of(first, second));
        world.create(agenda);
        served.start("{}");
        agenda.byDue.remove(first);
        first.due = 8;
        agenda.byDue.add(first);
        agenda.tasks.get(2).due = 7;
        restoreTheStart();
        assertThat(agenda.byDue).containsExactly(first, second);
        assertThat(agenda.tasks)
                .extracting(task -> task.due + " " + task.sprite)
                .containsExactly("0 sprite 0", "1 sprite 1", "2 sprite 2");
        assertThat(agenda.tasks).allSatisfy(task -> assertThat(task.agenda).isSameAs(agenda));
    }

    @Test
    void onlyARecordingThatAnOlderReaderWouldMisreadHasTheNewVersion() {
        Place one = new Place();
        Place other = new Place();
        world.create(one);
        world.create(other);
        served.start("{}");
        assertThat(RecordingFile.info(served.recording()).version()).isEqualTo(1);
        other.at = one.at;
        one.target = Entity.NONE;
        world.tick();
        assertThat(RecordingFile.info(served.recording()).version()).isEqualTo(2);
        RecordingFile.validate(served.recording(), "game.rewind");
        restoreTheStart();
        assertThat(one.at).isNotSameAs(other.at);
        assertThat(one.target).isNull();
    }

    @Test
    void theTimelineShowsOrdinaryPathsBesideSharedObjects() {
        Place alone = new Place();
        Place shared = new Place();
        Place follower = new Place();
        follower.at = shared.at;
        List.of(alone, shared, follower).forEach(world::create);
        served.start("{}");
        alone.at.x = 1;
        shared.at.x = 2;
        world.tick();
        assertThat(served.call("rewind.diff", "{'to': 1}").get("rows").asList())
                .extracting(row -> row.asStruct().get("component").asText() + " "
                        + row.asStruct().get("path").asText())
                .containsExactly("Place at.x", "SharedObjects objects[\"Place.at\"].x");
    }

    @Test
    void theTimelineNamesTheItemThatChangedInALongList() {
        Agenda agenda = agenda(easy);
        for (int i = 0; i < 20; i++) {
            agenda.tasks.add(new Task());
        }
        world.create(agenda);
        served.start("{}");
        agenda.tasks.get(17).due = 4;
        world.tick();
        assertThat(served.call("rewind.diff", "{'to': 1}").get("rows").asList())
                .extracting(row -> row.asStruct().get("text").asText())
                .containsExactly("Agenda.tasks[17].due 0 -> 4");

        agenda.tasks.forEach(task -> task.due++);
        world.tick();
        assertThat(served.call("rewind.diff", "{'to': 2}").get("rows").asList())
                .extracting(row -> row.asStruct().get("path").asText())
                .containsExactly("tasks");
    }
}
