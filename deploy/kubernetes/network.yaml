apiVersion: v1
kind: Service
metadata:
  name: wirefu
spec:
  selector: {app: wirefu}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wirefu
spec:
  tls:
    - hosts: [play.example.org]
      secretName: wirefu-tls
  rules:
    - host: play.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: wirefu
                port: {name: http}
