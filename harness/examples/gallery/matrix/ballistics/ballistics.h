#pragma once

#ifdef __cplusplus
extern "C" {
#endif

int side_to_aim_at(float angle);
float wind_at(float height);
float after_drag(float speed, float drag);

#ifdef __cplusplus
}
#endif
