package dev.espalier.samples.dungeon.data;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

@Tooltip("Walks a route over and over, unless it is chasing something")
@Component
public final class Patrol {
    /** A place on a route, in the same space as the walker's position. */
    public record Stop(float x, float y) {}

    @Spatial(Spatial.Form.LOOP)
    public List<Stop> route = new ArrayList<>();

    @Range(min = 0, max = 3)
    @Step(0.05)
    @Tooltip("Pixels a tick")
    public float speed = 0.6f;

    /** The position in the route of the stop that it is walking to. */
    public transient int next;
}
