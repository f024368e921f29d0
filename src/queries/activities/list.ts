import { refuse } from "../../core/refusal";
import { text, type Text, type Value } from "../../core/text";
import { activitiesOf, ACTIVITY_IMG, activityFaults, type Activity } from "../../domain/activities/activities";
import { placesOf } from "../../domain/settings/places";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import { button, present, type Button } from "../kit/buttons";
import type { Chip, Row } from "../kit/widgets";
import { costWords, daysWords, givesLine } from "./summary";

export interface ActivitiesView {
  faults: Text[];
  rows: Row[];
  buttons: Button[];
}

function activityRow(env: Env, user: Viewer, activity: Activity): Row {
  const { id, name, img, hidden, places, approval } = activity;
  const where = placesOf(env).filter((place) => places.includes(place.id));
  return {
    id,
    name,
    img: img || ACTIVITY_IMG,
    detail: {
      list: present<Value>(daysWords(activity, activity), costWords(activity), givesLine(env, user, activity)),
    },
    chips: present<Chip>(
      approval && { label: text("activity.field.approval.label") },
      hidden && { label: text("blueprint.field.hidden.label"), icon: "eye-slash" },
      ...where.map((place) => ({ label: place.name, icon: "location-dot" })),
    ),
    buttons: [button(text("blueprint.edit"), "editActivity", { id }, { icon: "pen", about: name })],
  };
}

export function activitiesView(env: Env, user: Viewer): ActivitiesView {
  if (!user.isGM) refuse("workshop.gmOnly");
  const all = activitiesOf(env);
  return {
    faults: all.flatMap((activity) => activityFaults(env, activity)),
    rows: all.map((activity) => activityRow(env, user, activity)),
    buttons: [button(text("activity.new"), "editActivity", {}, { icon: "plus", look: "primary" })],
  };
}
