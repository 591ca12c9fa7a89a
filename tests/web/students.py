"""A guest who uses a session's HTTP calls."""

from tests.running import bearer, ok

FIGURES = """# Fits

## Which curve overfits?

- [ ] The smooth one
- [x] The wiggly one

```settings
experiment: fit
```

### Explanation

It follows the noise.

## Place a point

```settings
kind: point
x: [0, 10]
y: [0, 10]
experiment: fit
data: class
```
"""


class Student:
    def __init__(self, lecture, token=None):
        self.lecture, self.token, self.n = lecture, token or lecture.join(), 0

    def call(self, method, path, **body):
        url = f"/api/lectures/{self.lecture.id}/{path}"
        return self.lecture.server.http.request(method, url, headers=bearer(self.token), json=body or None)

    def get(self, path):
        return ok(self.call("GET", path))

    def answer(self, index, value):
        self.n += 1
        message = {
            "type": "answer",
            "round": self.get(f"items/{index}")["round"],
            "n": self.n,
            "value": value,
        }
        url = f"/api/send/{self.lecture.code}"
        return ok(self.lecture.server.http.post(url, headers=bearer(self.token), json=message))["messages"][0]

    def ask(self, text):
        return ok(self.call("POST", "questions", text=text))["id"]


def set_course(lecture, **changes):
    api = lecture.server.api
    (id,) = (course["id"] for course in ok(api.get("/api/courses")) if course["code"] == lecture.code)
    ok(api.patch(f"/api/courses/{id}", json=changes))
    return id


def rule(lecture, question, ruling):
    return ok(lecture.server.api.post(f"{lecture.path}/questions/{question}", json={"ruling": ruling}))
