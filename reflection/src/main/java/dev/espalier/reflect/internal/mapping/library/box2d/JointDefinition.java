package dev.espalier.reflect.internal.mapping.library.box2d;

import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.call;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.field;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.object;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.setField;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is needed to make one of a body's joints again. */
public final class JointDefinition {
    private static final String ANCHORS = "localAnchorA localAnchorB ";
    private static final String SPRING = " frequencyHz=getFrequency dampingRatio";
    private static final String MOTOR = " enableMotor=isMotorEnabled motorSpeed";
    private static final String LIMIT = " referenceAngle enableLimit=isLimitEnabled";

    /**
     * For each class of joint, the fields of its definition, with the getter where its name does not follow. A gear
     * joint depends on other joints, and a mouse joint on the game's code that moves it, so neither is here.
     */
    private static final Map<String, String> PROPERTIES = Map.of(
            "DistanceJoint", ANCHORS + "length" + SPRING,
            "FrictionJoint", ANCHORS + "maxForce maxTorque",
            "MotorJoint", "linearOffset angularOffset maxForce maxTorque correctionFactor",
            "PrismaticJoint",
                    ANCHORS + "localAxisA maxMotorForce lowerTranslation=getLowerLimit upperTranslation=getUpperLimit"
                            + LIMIT + MOTOR,
            "PulleyJoint", "groundAnchorA groundAnchorB lengthA=getLength1 lengthB=getLength2 ratio",
            "RevoluteJoint",
                    ANCHORS + "maxMotorTorque lowerAngle=getLowerLimit upperAngle=getUpperLimit" + LIMIT + MOTOR,
            "RopeJoint", ANCHORS + "maxLength",
            "WeldJoint", ANCHORS + "referenceAngle" + SPRING,
            "WheelJoint",
                    ANCHORS
                            + "localAxisA maxMotorTorque frequencyHz=getSpringFrequencyHz dampingRatio=getSpringDampingRatio"
                            + MOTOR);

    final Object joint;
    final BodyIdentity other;
    private final boolean ownIsFirst;
    private final @Nullable Object userData;
    private final Object definition;

    /** The joint must be one that {@link #canBeMadeAgain}. */
    JointDefinition(Object joint, Object own) {
        this.joint = joint;
        ownIsFirst = object(joint, "getBodyA") == own;
        other = new BodyIdentity(object(joint, ownIsFirst ? "getBodyB" : "getBodyA"));
        userData = Box2dObjects.userDataOf(joint);
        String kind = kindOf(joint);
        definition = Box2dCalls.create(joint, "joints." + kind + "Def");
        setField(definition, "collideConnected", object(joint, "getCollideConnected"));
        for (String property : PROPERTIES.getOrDefault(kind, "").split(" ", -1)) {
            copy(property.split("=", -1));
        }
        if (kind.equals("PulleyJoint")) {
            copyPulleyAnchor("A");
            copyPulleyAnchor("B");
        }
    }

    private void copy(String[] property) {
        String name = property[0];
        String getter =
                property.length > 1 ? property[1] : "get" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        Object target = field(definition, name);
        if (target instanceof Float || target instanceof Boolean) {
            setField(definition, name, object(joint, getter));
        } else {
            Box2dCalls.setVector(target, Box2dCalls.sharedVector(joint, name, getter));
        }
    }

    /** A pulley gives its anchors only in the world's coordinates. */
    private void copyPulleyAnchor(String side) {
        BodyState body = BodyReader.readWithoutFixtures(object(joint, "getBody" + side));
        Vec2 anchor = anchor(joint, side);
        double x = anchor.x() - body.position.x();
        double y = anchor.y() - body.position.y();
        double cos = Math.cos(body.angle);
        double sin = Math.sin(body.angle);
        Box2dCalls.setVector(field(definition, "localAnchor" + side), new Vec2((float) (cos * x + sin * y), (float)
                (cos * y - sin * x)));
    }

    private static Vec2 anchor(Object joint, String side) {
        return Box2dCalls.sharedVector(joint, "anchor" + side, "getAnchor" + side);
    }

    /** A body's joints, in a list of their own. */
    public static List<Object> jointsOf(Object body) {
        return Box2dCalls.items(field(body, "joints")).stream()
                .map(edge -> field(edge, "joint"))
                .toList();
    }

    /** Such as {@code RevoluteJoint}. */
    public static String kindOf(Object joint) {
        return joint.getClass().getSimpleName();
    }

    public static boolean canBeMadeAgain(Object joint) {
        return PROPERTIES.containsKey(kindOf(joint));
    }

    /** A line in the world's coordinates for each joint whose second body this is, if both are active. */
    public static List<List<Vec2>> linesFrom(Object body) {
        return jointsOf(body).stream()
                .filter(joint -> object(joint, "getBodyB") == body && Box2dCalls.flag(joint, "isActive"))
                .map(JointDefinition::lineOf)
                .toList();
    }

    private static List<Vec2> lineOf(Object joint) {
        List<Vec2> points = new ArrayList<>(List.of(anchor(joint, "A"), anchor(joint, "B")));
        switch (kindOf(joint)) {
            case "PulleyJoint" ->
                points.addAll(
                        1,
                        List.of(
                                Box2dCalls.sharedVector(joint, "groundAnchorA", "getGroundAnchorA"),
                                Box2dCalls.sharedVector(joint, "groundAnchorB", "getGroundAnchorB")));
            case "DistanceJoint", "RopeJoint", "MouseJoint" -> {}
            default -> {
                // The anchors of these usually coincide, so the line also leads to each body.
                points.add(0, Box2dCalls.sharedVector(object(joint, "getBodyA"), "position", "getPosition"));
                points.add(Box2dCalls.sharedVector(object(joint, "getBodyB"), "position", "getPosition"));
            }
        }
        return points;
    }

    /** Makes the joint between the bodies that now stand for its two. */
    Object create(Object own, Object otherBody) {
        setField(definition, "bodyA", ownIsFirst ? own : otherBody);
        setField(definition, "bodyB", ownIsFirst ? otherBody : own);
        Object made = object(Box2dObjects.worldOf(own), "createJoint", definition);
        call(made, "setUserData", userData);
        return made;
    }
}
